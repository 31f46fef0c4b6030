import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import picomatch from "picomatch";
import { MemlintError } from "../core/model/errors.ts";
import { CONFIG, CONTINUITY, isLayerPath } from "../core/model/layout.ts";
import { isAtOrBelow } from "../core/model/paths.ts";
import { fromRoot, type Sources } from "./loci.ts";
import type { Violation } from "./model.ts";
import type { Plan } from "./plan.ts";
import { scriptsNamedBy } from "./scripts.ts";

/** A file that was changed, added or deleted. A rename is two changes. */
export interface Change {
  /** From the top of the repository. */
  path: string;
  /** For a manifest: its text before and after, empty where it does not exist. Without them any change counts. */
  texts?: [string, string];
}

export type Guard = (changes: readonly Change[]) => Violation[];

const testFile = /(?:^|\/)(?:(?:tests?|__tests__|spec)\/|(?:[^/]*(?:\.test|\.spec|_test)\.[^/]*|test_[^/]*\.py)$)/;
const runnerConfiguration = new RegExp(
  `(?:^|/)(?:${[
    /(?:vitest|vite|jest|playwright|ava)\.(?:config|workspace|projects|setup)\.[^/]+|\.mocharc\.[^/]+|\.npmrc/,
    /conftest\.py|\.?pytest\.(?:ini|toml|py)|tox\.ini|sitecustomize\.py|\.cargo\/config(?:\.toml)?|\.rspec/,
  ]
    .map(({ source }) => source)
    .join("|")})$`,
);

/** A file that is the hook's to edit, apart from the part that says how tests run. */
export function isManifest(path: string): boolean {
  return /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.cfg)$/.test(path);
}

/** `read` gives the text of a file of the base. */
export function guardFor(plan: Plan, { files, prefix }: Omit<Sources, "tops">, read: (path: string) => string): Guard {
  for (const glob of plan.protect) {
    const matches = matcher(glob);
    if (![...files].some((path) => matches(fromRoot(path, prefix)))) {
      throw new MemlintError(`--protect ${glob} matches no file. Globs start at the root, and skip what git ignores.`);
    }
  }
  const protect = plan.protect.map((glob) => ({ glob, matches: matcher(glob) }));
  const inScope = scopeOf(plan.allow);
  const hasLayer = files.has(`${prefix}${CONTINUITY}`);

  const packageScripts = (folder: string): Record<string, unknown> => {
    const path = posix.join(folder, "package.json");
    return Object(files.has(path) ? parsed(read(path))?.scripts : undefined);
  };
  const commands = [...plan.checks.map(({ command }) => command), plan.holdout, plan.judgeHook, plan.setup];
  const scripts = new Set(commands.flatMap((command) => scriptsNamedBy(command ?? "", prefix, packageScripts)));

  const protection = ({ path, texts }: Change, file: string): string | undefined => {
    const rule = protect.find(({ matches }) => matches(file));
    if (rule) return `protected by ${rule.glob}`;
    if (file === CONFIG) return "memlint's configuration";
    if (hasLayer && isLayerPath(file)) return "the memory layer";
    if (plan.allowTestEdits) return undefined;
    if (files.has(path) && testFile.test(file)) return "an existing test";
    if (scripts.has(path)) return "a script that a check runs";
    if (runnerConfiguration.test(path)) return "runner configuration";
    if (!isManifest(path)) return undefined;
    const kept = texts && isDeepStrictEqual(runnerPart(path, texts[0]), runnerPart(path, texts[1]));
    return kept ? undefined : "its scripts or runner settings";
  };

  return (changes) =>
    changes.flatMap((change): Violation[] => {
      const file = fromRoot(change.path, prefix);
      const why = protection(change, file);
      if (why) return [{ verdict: "protected-tests-mutated", file, why }];
      return inScope(file) ? [] : [{ verdict: "out-of-scope", file, why: "outside --allow" }];
    });
}

/** `!(a|b)` is a pattern of its own. */
const negation = /^!(?!\()/;

/** A negated glob takes files out of the scope. As one more alternative, it would let in nearly all of them. */
function scopeOf(globs: string[]): (file: string) => boolean {
  const wanted = globs.filter((glob) => !negation.test(glob)).map(matcher);
  const limits = globs.filter((glob) => negation.test(glob)).map(matcher);
  return (file) =>
    (wanted.length === 0 || wanted.some((matches) => matches(file))) && limits.every((matches) => matches(file));
}

/** A folder stands for all that is in it, and a name with brackets for itself. */
function matcher(glob: string): (file: string) => boolean {
  if (negation.test(glob)) {
    const excluded = matcher(glob.slice(1));
    return (file) => !excluded(file);
  }
  const pattern = posix.normalize(glob).replace(/(?<=.)\/$/, "");
  const patterns = pattern === "." ? ["**"] : pattern.startsWith("!") ? [pattern] : [pattern, `${pattern}/**`];
  const matches = picomatch(patterns, { dot: true });
  return (file) => isAtOrBelow(file, pattern) || matches(file);
}

function runnerPart(path: string, text: string): unknown {
  if (path.endsWith(".json")) {
    const { scripts = {}, jest, mocha, ava } = parsed(text) ?? {};
    return { scripts, jest, mocha, ava };
  }
  // TOML can set pytest's options in a table of their own, or by a dotted key from the top or from `[tool]`.
  return text
    .split(/^(?=[ \t]*\[)/m)
    .filter((section) => /^\s*\[[^\n]*pytest|^\s*(?:tool\s*\.\s*)?pytest\s*(?:\.|=\s*\{)/m.test(section))
    .map((section) => section.trim());
}

function parsed(text: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}
