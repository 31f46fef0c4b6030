import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONTINUITY, nameOfLog, SESSIONS } from "../model/layout.ts";
import { LAYER_HOMES, type Role } from "../model/roles.ts";
import type { FileSource } from "../model/source.ts";
import { git, isShallow, resolveCommit, tryGit } from "./git.ts";
import { fromRoot, gitSource, type Tree } from "./git-source.ts";
import { withLinkedFolders } from "./linked-folders.ts";
import { gitFileText, REF_TABLES, type Repository } from "./repository.ts";

/** A merge, or a step of a rebase or cherry-pick. */
export interface Merge {
  /** Absent while it is under way. */
  commit?: string;
  sides: string[];
  /** A cherry-pick compares with the parent of the picked commit, not with a common ancestor. */
  base?: string;
}

/** The parents besides `HEAD` that the next commit will have. */
export function mergeHeads(repository: Repository): string[] {
  const written = gitFileText(repository, "MERGE_HEAD").split("\n").filter(Boolean);
  if (written.length > 0) return written;
  // The pre-merge-commit hook runs before that file is written, with each other parent in a variable's name.
  return Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]{40,})$/.exec(name)?.[1] ?? []);
}

/** The merge that the next commit will conclude, if any. For an ordinary commit it starts no process. */
export function mergeUnderWay(repository: Repository): Merge[] {
  const has = (name: string): boolean => existsSync(join(repository.gitDir, name));
  const heads = mergeHeads(repository);
  const squashed = /^commit ([0-9a-f]{40,})/m.exec(gitFileText(repository, "SQUASH_MSG"))?.[1];
  if (heads.length > 0 || squashed) return [{ sides: ["HEAD", ...(heads.length > 0 ? heads : [squashed as string])] }];

  // git can leave REBASE_HEAD behind, and also sets it when it stops for a commit to be amended.
  const isRebasing = (has("rebase-merge") && !has("rebase-merge/amend")) || has("rebase-apply");
  const commitAt = (ref: string): string | undefined =>
    has(REF_TABLES) && (isRebasing || has("MERGE_MSG"))
      ? resolveCommit(repository.top, ref)
      : gitFileText(repository, ref).trim();
  const picked = commitAt("CHERRY_PICK_HEAD") || (isRebasing ? commitAt("REBASE_HEAD") : "");
  return picked ? [{ sides: ["HEAD", picked], base: `${picked}^` }] : [];
}

/** The merges among some commits, newest first. `commits` are arguments for `git rev-list`. */
export function mergesAmong({ top }: Repository, ...commits: string[]): Merge[] {
  return git(top, ["rev-list", "--parents", "--ignore-missing", ...commits, "--"])
    .split("\n")
    .map((line) => line.split(" "))
    .flatMap(([commit, ...sides]) => (sides.length > 1 ? { commit, sides } : []));
}

/** Unknown where a shallow clone has cut them off. */
export function commonAncestors({ top }: Repository, one: string, other: string): string[] | undefined {
  const { status, stdout } = tryGit(top, ["merge-base", "--all", one, other]);
  if (status === 0) return stdout.toString().trim().split("\n");
  return isShallow(top) ? undefined : [];
}

const FACT_ROLES: Role[] = ["continuity", "thread", "archive", "vision", "note", "records", "design"];

function factFolders({ prefix }: Repository): string[] {
  const homes = LAYER_HOMES.filter(({ role }) => FACT_ROLES.includes(role));
  return [...new Set(homes.map(({ folder }) => `${prefix}${folder}/`))];
}

/** The files of a revision that can hold facts. Logs are most of a layer, and are not even listed. */
export function factSource(repository: Repository, revision: string): FileSource {
  const listing = tryGit(repository.top, [
    "--literal-pathspecs",
    "ls-tree",
    "-z",
    revision,
    "--",
    `${repository.prefix}memory`,
    ...factFolders(repository),
  ]);
  const tree: Tree = new Map();
  for (const [, mode = "", blob = "", path = ""] of listing.stdout.toString().matchAll(/(\d+) blob (\w+)\t([^\0]+)/g))
    tree.set(fromRoot(repository.prefix, path), { mode, blob });
  return gitSource(repository, revision, withLinkedFolders(repository, revision, tree));
}

/** The newest of some commits that added or removed the footer of an id. */
export function lastChangeTo(repository: Repository, id: string, ...commits: string[]): string | undefined {
  const footer = `id *: *${id.replace(/[.[\\(*+?{|^$]/g, "\\$&")}([ |]|-->|$)`;
  const search = [
    "-1",
    "-s",
    "--no-show-signature",
    "--format=%H",
    "--no-renames",
    "-i",
    "--pickaxe-regex",
    `-S${footer}`,
  ];
  const paths = factFolders(repository).map((folder) => `:(glob)${folder.replace(/[*?[\\]/g, "\\$&")}*.md`);
  const { stdout } = tryGit(repository.top, ["log", ...search, ...commits, "--", ...paths]);
  return /^[0-9a-f]+/.exec(stdout.toString())?.[0];
}

/** As arguments for `git log`, with the commits that a rebase has left behind. */
export const EVERY_COMMIT = ["--all", "--reflog"];

/** The commits outside `head` that a commit was made from: they add one of its logs, or have its author, time and subject. */
export function originalsOf({ top, prefix }: Repository, commit: string, head: string): string[] {
  const lines = (...args: string[]): string[] =>
    git(top, ["--literal-pathspecs", "log", "--no-show-signature", ...args])
      .split(/[\n\0]/)
      .filter(Boolean);
  const others = [...EVERY_COMMIT, `^${head}`];
  const added = ["--no-renames", "--diff-filter=A"];
  const logs = lines("--no-walk", "--format=", "--name-only", "-z", ...added, commit, "--", prefix + SESSIONS);
  const byLog = logs.length > 0 ? lines("-s", "--format=%H", ...added, ...others, "--", ...logs) : [];
  const stamp = "--format=%H %at %ae %s";
  const [own = ""] = lines("-1", stamp, commit, "--");
  const twins = lines(stamp, ...others, "--").filter((line) => line.slice(commit.length) === own.slice(commit.length));
  return [...byLog, ...twins.map((line) => line.slice(0, commit.length))];
}

/** The blobs of the three versions of each file in `memory/` that conflicts, or that did until it was added. */
export function conflictsIn(
  { top, prefix }: Repository,
  which: "--unmerged" | "--resolve-undo",
): Map<string, { base?: string; ours?: string; theirs?: string }> {
  const listing = git(top, ["--literal-pathspecs", "ls-files", "-z", which, "--", `${prefix}memory`]);
  const conflicts = new Map<string, Record<string, string | undefined>>();
  for (const [, blob, stage, name = ""] of listing.matchAll(/100\d+ (\w+) (\d)\t([^\0]+)/g)) {
    const path = fromRoot(prefix, name);
    conflicts.set(path, { ...conflicts.get(path), [["", "base", "ours", "theirs"][Number(stage)] ?? ""]: blob });
  }
  return conflicts;
}

/** A file as git wrote it when the merge stopped. Older versions of git keep no record of that. */
export function asGitMerged({ top, prefix }: Repository, path: string): string {
  return tryGit(top, ["cat-file", "blob", `AUTO_MERGE:${prefix}${path}`]).stdout.toString();
}

/** The logs in the index that the commit of a review's stamp did not have. Unknown until that stamp is committed. */
export function logsAddedSinceStamp({ top, prefix }: Repository, through: string): string[] | undefined {
  const search = ["-1", "-s", "--no-show-signature", "--format=%H", "-i", `-Glast.review.*${through}`];
  const { stdout } = tryGit(top, ["--literal-pathspecs", "log", ...search, "HEAD", "--", prefix + CONTINUITY]);
  const commit = /^[0-9a-f]+/.exec(stdout.toString())?.[0];
  if (!commit) return undefined;
  const added = ["--cached", "-z", "--name-only", "-M100%", "--diff-filter=AU", commit, "--", prefix + SESSIONS];
  const paths = git(top, ["--literal-pathspecs", "diff-index", ...added]).split("\0");
  return paths.filter(Boolean).map((path) => nameOfLog(fromRoot(prefix, path)));
}
