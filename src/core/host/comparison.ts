import { MemlintError } from "../model/errors.ts";
import type { FileSource } from "../model/source.ts";
import { git, tryGit } from "./git.ts";
import { type Entry, fromRoot, gitSource, listLayer, type Tree } from "./git-source.ts";
import { type Merge, mergeHeads, mergesAmong, mergeUnderWay } from "./merges.ts";
import type { Repository } from "./repository.ts";

/** The files that differ between a parent and the new state, by their path relative to the root. */
export type Differences = Map<string, { before?: Entry; after?: Entry }>;

export interface Comparison {
  after: FileSource;
  /** One, or several in a merge. The first commit's parent is empty. */
  parents: { source: FileSource; differences: Differences }[];
  /** The commits between the two states, as an argument for `git log`. */
  commits?: string;
  /** The merges that led from the parents to the new state. */
  merges: Merge[];
}

/** The index against `HEAD`, and against the other parents during a merge. */
export function compareStaged(repository: Repository): Comparison {
  const tree = listLayer(repository, undefined);
  const parents = ["HEAD", ...mergeHeads(repository)].map((revision) => {
    const diff = (from: string): string[] => ["diff-index", "--cached", "--ita-invisible-in-index", ...RAW, from, "--"];
    const { status, stdout } = tryGit(repository.top, diff(revision));
    if (status === 0) return parentOf(repository, revision, tree, stdout.toString());
    if (resolveCommit(repository, revision)) git(repository.top, diff(revision));
    const empty = git(repository.top, ["hash-object", "-t", "tree", "--stdin"], { input: "" }).trim();
    return parentOf(repository, empty, tree, git(repository.top, diff(empty)));
  });
  return { after: gitSource(repository, undefined, tree), parents, merges: mergeUnderWay(repository) };
}

const RAW = ["--raw", "-z", "--no-renames", "--no-abbrev"];

/** A branch against its merge base. `range` is `[BASE]`, `[BASE, HEAD]`, or one word with two or three dots. */
export function compareRange(repository: Repository, range: string[]): Comparison {
  const names = range.flatMap((word) => word.split(/\.{2,3}/));
  if (names.length > 2 || range.includes("")) throw new MemlintError("--range takes BASE, BASE HEAD or BASE..HEAD.");
  const [base = "", head = ""] = [names[0] || "HEAD", names[1] || "HEAD"].map(
    (name) => resolveCommit(repository, name) ?? unreachable(repository, `git does not know the revision ${name}.`),
  );
  const start = tryGit(repository.top, ["merge-base", base, head]).stdout.toString().trim();
  if (!start) unreachable(repository, `${names[0]} and ${names[1] || "HEAD"} have no common ancestor here.`);
  const tree = listLayer(repository, head);
  const diff = git(repository.top, ["diff-tree", "-r", ...RAW, start, head]);
  return {
    after: gitSource(repository, head, tree),
    parents: [parentOf(repository, start, tree, diff)],
    commits: `${start}..${head}`,
    merges: mergesAmong(repository, `${start}..${head}`),
  };
}

/** The layer as it was last committed. It is empty before the first commit. */
export function headSource(repository: Repository): FileSource {
  const head = resolveCommit(repository, "HEAD");
  return gitSource(repository, head, head ? listLayer(repository, head) : new Map());
}

function resolveCommit({ top }: Repository, name: string): string | undefined {
  const { status, stdout } = tryGit(top, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);
  return status === 0 ? stdout.toString().trim() : undefined;
}

function unreachable({ top }: Repository, what: string): never {
  const isShallow = git(top, ["rev-parse", "--is-shallow-repository"]).trim() === "true";
  const cure = isShallow
    ? "This clone is shallow. Run `git fetch --unshallow origin` and fetch the base branch, or set `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab."
    : "Check the name, or fetch it with `git fetch origin BRANCH`.";
  throw new MemlintError(`${what} ${cure}`);
}

/** The parent's tree is the new one with the differences undone, which saves listing it. */
function parentOf(repository: Repository, revision: string, after: Tree, raw: string): Comparison["parents"][number] {
  const tree = new Map(after);
  const differences: Differences = new Map();
  const entry = (mode = "", blob = ""): Entry | undefined => (/^1[02]0/.test(mode) ? { mode, blob } : undefined);
  for (const [, oldMode, newMode, oldBlob, newBlob, name = ""] of raw.matchAll(
    /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g,
  )) {
    const path = fromRoot(repository.prefix, name);
    const before = entry(oldMode, oldBlob);
    differences.set(path, { before, after: entry(newMode, newBlob) });
    if (before) tree.set(path, before);
    else tree.delete(path);
  }
  return { source: gitSource(repository, revision, tree), differences };
}
