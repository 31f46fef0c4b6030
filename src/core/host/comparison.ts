import { posix } from "node:path";
import { MemlintError } from "../model/errors.ts";
import { CONTINUITY } from "../model/layout.ts";
import type { FileSource } from "../model/source.ts";
import { betweenTrees, type Differences, otherHome, parseDifferences, RAW, undone } from "./differences.ts";
import { git, isShallow, resolveCommit, tryGit } from "./git.ts";
import { gitSource, listTree, type Tree } from "./git-source.ts";
import { withLinkedFolders, withMemoryFrom, withSubmodules } from "./linked-folders.ts";
import { type Merge, mergeHeads, mergesAmong, mergeUnderWay } from "./merges.ts";
import { prefixOf, type Repository } from "./repository.ts";

export interface Comparison {
  after: FileSource;
  /** One, or several in a merge. The first commit's parent is empty. */
  parents: { source: FileSource; differences: Differences }[];
  /** The commits between the two states, as an argument for `git log`. */
  commits?: string;
  /** The merges that led from the parents to the new state. */
  merges: Merge[];
}

/** The new state's files as git lists them, and with the files behind any linked memory folder. */
interface NewState {
  listed: Tree;
  tree: Tree;
}

/** The index against `HEAD`, and against the other parents during a merge. */
export function compareStaged(given: Repository): Comparison {
  const repository = withSubmodules(given);
  const listed = listTree(repository, undefined);
  const diffs = ["HEAD", ...mergeHeads(repository)].map((name) => stagedAgainst(repository, name));
  const withheld = diffs.flatMap((diff) => diff.withheld);
  for (const path of withheld) listed.delete(path);
  const tree = withLinkedFolders(repository, undefined, listed);
  return {
    after: gitSource(repository, undefined, tree, withheld),
    parents: diffs.map(({ revision, differences }) => parentOf(repository, revision, { listed, tree }, differences)),
    merges: mergeUnderWay(repository),
  };
}

/** The id of an empty file, under SHA-1 and under SHA-256. */
const EMPTY_BLOB =
  /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;

/** `withheld` were added with `git add -N`. The index has them as empty files, and the commit will not have them. */
function stagedAgainst(
  repository: Repository,
  revision: string,
): { revision: string; differences: Differences; withheld: string[] } {
  const { top, prefix } = repository;
  const diff = (intended: string): string[] => [
    "diff-index",
    "--cached",
    `--ita-${intended}-in-index`,
    ...RAW,
    revision,
    "--",
  ];
  const { status, stdout, stderr } = tryGit(top, diff("visible"));
  if (status !== 0) {
    if (revision !== "HEAD" || resolveCommit(repository.top, revision))
      throw new MemlintError(`git diff-index failed: ${stderr}`);
    return stagedAgainst(repository, git(top, ["hash-object", "-t", "tree", "--stdin"], { input: "" }).trim());
  }
  const all = parseDifferences(stdout.toString(), prefix);
  const empty = [...all].flatMap(([path, { after }]) => (EMPTY_BLOB.test(after?.blob ?? "") ? path : []));
  const differences = empty.length > 0 ? parseDifferences(git(top, diff("invisible")), prefix) : all;
  return { revision, differences, withheld: empty.filter((path) => !differences.get(path)?.after) };
}

/** A branch against its merge base. `range` is `[BASE]`, `[BASE, HEAD]`, or one word with two or three dots. */
export function compareRange(given: Repository, range: string[]): Comparison {
  const repository = withSubmodules(given);
  const names = range.flatMap((word) => word.split(/\.{2,3}/));
  if (names.length > 2 || range.includes("")) throw new MemlintError("--range takes BASE, BASE HEAD or BASE..HEAD.");
  const [base = "", head = ""] = [names[0] || "HEAD", names[1] || "HEAD"].map(
    (name) => resolveCommit(repository.top, name) ?? unreachable(repository, `git does not know the revision ${name}.`),
  );
  const start = tryGit(repository.top, ["merge-base", base, head]).stdout.toString().trim();
  if (!start) unreachable(repository, `${names[0]} and ${names[1] || "HEAD"} have no common ancestor here.`);
  const listed = listTree(repository, head);
  const tree = withLinkedFolders(repository, head, listed);
  const diff = git(repository.top, ["diff-tree", "-r", ...RAW, start, head]);
  return {
    after: gitSource(repository, head, tree),
    parents: [parentOf(repository, start, { listed, tree }, parseDifferences(diff, repository.prefix))],
    commits: `${start}..${head}`,
    merges: mergesAmong(repository, `${start}..${head}`),
  };
}

/** The layer as it was last committed, or at an earlier commit. It is empty before the first commit. */
export function headSource(given: Repository, revision = "HEAD"): FileSource {
  const repository = withSubmodules(given);
  const head = resolveCommit(repository.top, revision);
  return gitSource(
    repository,
    head,
    head ? withLinkedFolders(repository, head, listTree(repository, head)) : new Map(),
  );
}

function unreachable({ top }: Repository, what: string): never {
  const cure = isShallow(top)
    ? "This clone is shallow. Run `git fetch --unshallow origin` and fetch the base branch, or set `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab."
    : "Check the name, or fetch it with `git fetch origin BRANCH`.";
  throw new MemlintError(`${what} ${cure}`);
}

/** A layer that the change moved is compared with itself in its old place. */
function parentOf(
  repository: Repository,
  revision: string,
  after: NewState,
  differences: Differences,
): Comparison["parents"][number] {
  const listed = undone(after.listed, differences);
  let place = repository;
  let tree = withLinkedFolders(repository, revision, listed);
  const continuity = after.tree.get(CONTINUITY);
  const home = continuity && !tree.has(CONTINUITY) && otherHome(differences, "before", continuity);
  if (home && posix.basename(home) === "memory") {
    place = { ...repository, prefix: prefixOf(repository, posix.dirname(home)) };
    tree = listTree(place, revision);
  } else if (home) {
    tree = withMemoryFrom(repository, revision, tree, home);
  }
  const isAsListed = tree === listed && after.tree === after.listed;
  return {
    source: gitSource(place, revision, tree),
    differences: isAsListed ? differences : betweenTrees(tree, after.tree, differences),
  };
}

/** The new root, relative to the old one, if the change moves the whole layer away. */
export function movedRoot({ parents: [parent] }: Comparison): string | undefined {
  const { before, after } = parent?.differences.get(CONTINUITY) ?? {};
  const home = parent && before && !after && otherHome(parent.differences, "after", before);
  return home && posix.basename(home) === "memory" ? posix.dirname(home) : undefined;
}
