import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";

export interface Repository {
  /** The top of the working tree. */
  top: string;
  /** This worktree's own git folder. */
  gitDir: string;
  /** The way from `top` to the folder that was asked about: empty, or ending in a slash. */
  prefix: string;
  /** The object folders of submodules, from which git may also read. */
  borrowed?: string[];
}

/** Finds the repository around a folder without starting git. */
export function findRepository(folder: string): Repository | undefined {
  for (let top = folder; ; top = dirname(top)) {
    const gitDir = gitDirOf(top);
    if (gitDir) return { top, gitDir, prefix: top === folder ? "" : `${relative(top, folder).split(sep).join("/")}/` };
    if (top === dirname(top)) return undefined;
  }
}

function gitDirOf(folder: string): string | undefined {
  const dotGit = join(folder, ".git");
  const stats = statSync(dotGit, { throwIfNoEntry: false });
  if (!stats?.isFile()) return stats && dotGit;
  // In a linked worktree or a submodule, `.git` is a file that names the folder.
  const target = /^gitdir: (.+)$/m.exec(readFileSync(dotGit, "utf8"))?.[1];
  return target && resolve(folder, target.trim());
}

/** The git folder that all worktrees share, with the objects and the settings. A linked worktree points to it. */
export function commonDir(gitDir: string): string {
  const pointer = join(gitDir, "commondir");
  return existsSync(pointer) ? resolve(gitDir, readFileSync(pointer, "utf8").trim()) : gitDir;
}

/** A file of this worktree's git folder. Empty if there is none. */
export function gitFileText({ gitDir }: Repository, name: string): string {
  return existsSync(join(gitDir, name)) ? readFileSync(join(gitDir, name), "utf8") : "";
}

/** Where git keeps its refs in tables, and not a file each, this lists the tables. */
export const REF_TABLES = "reftable/tables.list";

/** One of these changes when `HEAD` comes to name another commit, or a shallow clone grows. */
export function headFiles(repository: Repository): string[] {
  const branch = /^ref: (.+)/.exec(gitFileText(repository, "HEAD"))?.[1] ?? "HEAD";
  const shared = commonDir(repository.gitDir);
  return [
    ...["HEAD", REF_TABLES].map((name) => join(repository.gitDir, name)),
    ...[branch, "packed-refs", REF_TABLES, "shallow"].map((name) => join(shared, name)),
  ];
}

/** The `prefix` of a folder that is given relative to this one. */
export function prefixOf({ prefix }: Repository, folder: string): string {
  return posix.join(prefix, folder, "/").replace(/^\.?\/$/, "");
}
