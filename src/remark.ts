import { resolve } from "node:path";
import { findRoot, pathWithin, realPath } from "./core/host/root.ts";
import { roleOf } from "./core/model/layout.ts";
import { lint } from "./lint/lint.ts";

/** The part of a vfile that the plugin uses, so that the package needs no types from unified. */
export interface LintedFile {
  cwd: string;
  path: string;
  toString(): string;
  message(
    reason: string,
    options: { place: { line: number; column: number }; ruleId: string; source: string },
  ): { fatal?: boolean | null | undefined };
}

const FATAL = { error: true, warning: false, info: undefined };

/** Reports the findings of the file in hand, by its unsaved text. Files outside a memory layer are left alone. */
export default function remarkMemlint(): (tree: unknown, file: LintedFile) => Promise<undefined> {
  return async (_tree, file) => {
    const absolute = file.path ? realPath(resolve(file.cwd, file.path)) : undefined;
    const root = absolute && findRoot(undefined, absolute);
    const path = absolute && root && pathWithin(root, absolute);
    if (!path || !roleOf(path)) return;
    const { findings } = await lint({ root, unsaved: { [path]: file.toString() } });
    for (const { file: where, line, column, rule, severity, message } of findings) {
      if (where === path)
        file.message(message, { place: { line, column }, ruleId: rule, source: "memlint" }).fatal = FATAL[severity];
    }
  };
}
