import { dirname, resolve } from "node:path";
import remarkGfm from "remark-gfm";
import { diskSource } from "./core/host/disk-source.ts";
import { findRepository } from "./core/host/repository.ts";
import { findRoot, pathWithin, realPath } from "./core/host/root.ts";
import { addNotes } from "./core/load/notes.ts";
import { findProject } from "./core/load/open-layer.ts";
import { readConfig } from "./core/load/settings.ts";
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

/**
 * Reports the findings of the file in hand, by its unsaved text. Files that are not memory are left alone.
 *
 * It also turns on GFM, without which an editor's "format document" would escape every checkbox and mangle tables.
 */
export default function remarkMemlint(this: unknown): (tree: unknown, file: LintedFile) => Promise<undefined> {
  // With single tildes on, formatting would strike out what lies between `~5 ms` and `9 ms~`.
  remarkGfm.call(this, { singleTilde: false });
  return async (_tree, file) => {
    const absolute = file.path ? realPath(resolve(file.cwd, file.path)) : undefined;
    if (!absolute) return;
    const root = findRoot(undefined, absolute) ?? findRepository(dirname(absolute))?.top ?? realPath(file.cwd);
    const path = pathWithin(root, absolute);
    if (!path || !(await isMemory(root, path))) return;
    const { findings } = await lint({ root, unsaved: { [path]: file.toString() } });
    for (const { file: where, line, column, rule, severity, message } of findings) {
      if (where === path)
        file.message(message, { place: { line, column }, ruleId: rule, source: "memlint" }).fatal = FATAL[severity];
    }
  };
}

async function isMemory(root: string, path: string): Promise<boolean> {
  const place = findProject({ root });
  const source = diskSource(root, place.repository);
  if (!source.roleOf(path))
    await addNotes(place, source, await readConfig(root, { source, cache: place.caches.files }));
  return source.roleOf(path) !== undefined;
}
