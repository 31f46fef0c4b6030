import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fromRoot } from "../core/host/git-source.ts";
import { MemlintError } from "../core/model/errors.ts";
import { globMatcher, readGlob } from "../core/model/globs.ts";
import { CONTINUITY, isLayerPath, SETTINGS } from "../core/model/layout.ts";
import type { Sources } from "./loci.ts";
import type { Violation } from "./model.ts";
import type { RunPlan } from "./plan.ts";
import { type PackageScripts, scriptsNamedBy } from "./scripts.ts";
import {
  inlineTests,
  isTestCode,
  packageManifest,
  runnerConfiguration,
  runnerPartOf,
  setupFilesIn,
  testData,
  testName,
} from "./test-files.ts";

/** A file that was changed, added or deleted. A rename is two changes. */
export interface ChangedFile {
  /** From the top of the repository. */
  path: string;
  /** Its text before and after, empty where it does not exist. Without them, any change to a manifest counts. */
  texts?: [string, string];
}

export type ChangeGuard = (changes: readonly ChangedFile[]) => Violation[];

/** The files of the base. `read` gives the text of one, and is empty for any other path. */
export interface BaseFiles extends Pick<Sources, "files" | "prefix"> {
  read(path: string): string;
}

export function packageScriptsOf({ read }: BaseFiles): PackageScripts {
  return (folder) => Object(packageManifest(read(posix.join(folder, "package.json"))).scripts);
}

export function guardFor(plan: RunPlan, base: BaseFiles): ChangeGuard {
  const { files, prefix, read } = base;
  // Each glob stands alone, so that no flag can take away what the configuration protects.
  const protect = plan.protect.map((written) => ({ written, matches: scopeOf([written]) }));
  for (const { written, matches } of protect) {
    if ([...files].some((path) => matches(fromRoot(prefix, path)))) continue;
    throw new MemlintError(`--protect ${written} matches no file. Globs start at the root, and skip what git ignores.`);
  }
  const isAllowed = scopeOf(plan.allow);
  const hasLayer = files.has(`${prefix}${CONTINUITY}`);

  const commands = [...plan.checks.map(({ command }) => command), plan.holdout, plan.judgeHook, plan.setup];
  const scripts = new Set(commands.flatMap((command) => scriptsNamedBy(command ?? "", prefix, packageScriptsOf(base))));
  // Only a hook can break the protection, so a run without one reads no settings.
  const settings = plan.fixHook
    ? [...files].filter((path) => runnerConfiguration.test(path) || runnerPartOf(path))
    : [];
  const setupFiles = new Set(
    settings.flatMap((path) => setupFilesIn(read(path)).map((file) => posix.join(posix.dirname(path), file))),
  );
  const runsDoctests = [...commands, ...settings.map(read)].some((text) =>
    /-m doctest|--doctest-modules/.test(text ?? ""),
  );

  const whyProtected = ({ path, texts }: ChangedFile, file: string): string | undefined => {
    const glob = protect.find(({ matches }) => matches(file));
    if (glob) return `protected by ${glob.written}`;
    if (SETTINGS.includes(file)) return "memlint's configuration";
    if (hasLayer && isLayerPath(file)) return "the memory layer";
    if (plan.allowTestEdits) return undefined;
    const [before = "", after = ""] = texts ?? [];
    const existed = files.has(path);
    if (existed && (testName.test(file) || isTestCode(path, before))) return "an existing test";
    if (existed && testData.test(file)) return "test data";
    if (scripts.has(path)) return "a script that a check runs";
    if (runnerConfiguration.test(path) || setupFiles.has(path)) return "runner configuration";
    // `go test ./...` does not enter a folder that is a module of its own.
    if (!existed && path.endsWith("/go.mod")) return "a new module, which hides its tests";
    const runnerPart = runnerPartOf(path);
    if (runnerPart) {
      const isKept = texts && isDeepStrictEqual(runnerPart(before), runnerPart(after));
      return isKept ? undefined : "its scripts or runner settings";
    }
    if (path.endsWith(".py") && !runsDoctests) return undefined;
    const kept = new Set(inlineTests(path, after));
    return inlineTests(path, before).every((test) => kept.has(test)) ? undefined : "a test inside it";
  };

  return (changes) =>
    changes.flatMap((change): Violation[] => {
      const file = fromRoot(prefix, change.path);
      const why = whyProtected(change, file);
      if (why) return [{ verdict: "protected-tests-mutated", file, why }];
      return isAllowed(file) ? [] : [{ verdict: "out-of-scope", file, why: "outside --allow" }];
    });
}

/** With no globs, or only negated ones, the scope starts as every file. */
function scopeOf(globs: string[]): (file: string) => boolean {
  const matches = globMatcher(globs);
  const isOpen = globs.every((glob) => readGlob(glob).negated);
  return (file) => matches(file, isOpen);
}
