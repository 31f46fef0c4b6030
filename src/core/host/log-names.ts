import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commonDir, type Repository } from "./repository.ts";

// A log is named after the second in which it is written. Two worktrees cannot see each other's logs, so each name that
// is used gets an empty file in the git folder that they share.

function folderOf({ gitDir, prefix }: Repository): string {
  return join(commonDir(gitDir), "memlint/log-names", `_${encodeURIComponent(prefix)}`);
}

export function isLogNameTaken(repository: Repository, name: string): boolean {
  return existsSync(join(folderOf(repository), name));
}

/** False if another worktree was quicker. Names from before the date `oldest` can no longer be chosen, and are dropped. */
export function takeLogName(repository: Repository, name: string, oldest: string): boolean {
  const folder = folderOf(repository);
  try {
    mkdirSync(folder, { recursive: true });
    for (const old of readdirSync(folder)) if (old < oldest) rmSync(join(folder, old), { force: true });
    writeFileSync(join(folder, name), "", { flag: "wx" });
    return true;
  } catch {
    // A sandbox may keep a worktree out of the shared folder. A merge keeps two logs of one name all the same.
    return !existsSync(join(folder, name));
  }
}
