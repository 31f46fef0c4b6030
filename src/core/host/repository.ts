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

/** One of these changes when a commit is made or checked out, or a shallow clone grows. */
export function headFiles({ gitDir }: Repository): string[] {
  return [join(gitDir, "HEAD"), join(gitDir, "logs", "HEAD"), join(commonDir(gitDir), "shallow")];
}

/** The `prefix` of a folder that is given relative to this one. */
export function prefixOf({ prefix }: Repository, folder: string): string {
  return posix.join(prefix, folder, "/").replace(/^\.?\/$/, "");
}
