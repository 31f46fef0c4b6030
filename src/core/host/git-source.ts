import { existsSync } from "node:fs";
import { delimiter, join, posix } from "node:path";
import { MemlintError } from "../model/errors.ts";
import { CONTINUITY, isSourcePath, MAX_FILE_BYTES, roleOf } from "../model/layout.ts";
import type { Role } from "../model/roles.ts";
import { type Content, FAULTS, type FileSource, roleAmong } from "../model/source.ts";
import { codeInGit } from "./code-files.ts";
import { type GitOptions, git, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

/** A file as git stores it. */
export interface Entry {
  mode: string;
  blob: string;
}

/** Entries by their path relative to the root. */
export type Tree = Map<string, Entry>;

export const SYMLINK = "120000";
export const SUBMODULE = "160000";

/** Lists some paths of a revision, or of the index when there is no revision. */
export function listTree(repository: Repository, revision: string | undefined, paths = ["."]): Tree {
  const { top, prefix } = repository;
  const command = revision ? ["ls-tree", "-r", "-z", revision] : ["ls-files", "-s", "-z"];
  const listing = git(
    top,
    ["--literal-pathspecs", ...command, "--", ...paths.map((path) => posix.normalize(prefix + path))],
    withBorrowed(repository),
  );
  const tree: Tree = new Map();
  for (const row of listing.split("\0")) {
    const tab = row.indexOf("\t");
    if (tab < 0) continue;
    const path = fromRoot(prefix, row.slice(tab + 1));
    if (!revision && row[tab - 1] !== "0" && isSourcePath(path)) {
      throw new MemlintError(`${path} has an unresolved merge conflict. Resolve it and \`git add\` it first.`);
    }
    tree.set(path, {
      mode: row.slice(0, 6),
      blob: revision ? row.slice(row.lastIndexOf(" ", tab) + 1, tab) : row.slice(7, tab - 2),
    });
  }
  return tree;
}

function withBorrowed({ borrowed }: Repository): GitOptions {
  const folders = borrowed?.map((folder) => JSON.stringify(folder)).join(delimiter);
  return folders ? { env: { ...process.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: folders } } : {};
}

export function fromRoot(prefix: string, path: string): string {
  return path.startsWith(prefix) ? path.slice(prefix.length) : posix.relative(`/${prefix}`, `/${path}`);
}

/** A larger batch outlives V8's quick collections, and then stays in memory until a full one. */
const BATCH = 250;

/** The contents of blobs, in the order asked for. */
export function* readBlobs(repository: Repository, blobs: string[]): Generator<Content> {
  for (let from = 0; from < blobs.length; from += BATCH) {
    const batch = blobs.slice(from, from + BATCH);
    const { status, stdout, stderr } = tryGit(repository.top, ["cat-file", "--batch", "--buffer"], {
      ...withBorrowed(repository),
      input: `${batch.join("\n")}\n`,
    });
    if (status !== 0) throw new MemlintError(`git cat-file failed: ${stderr}`);
    let at = 0;
    for (const _ of batch) {
      const start = stdout.indexOf(10, at) + 1;
      const size = Number(stdout.toString("latin1", at, start).split(" ")[2]);
      at = Number.isNaN(size) ? start : start + size + 1;
      if (Number.isNaN(size)) yield { fault: "git does not have its content. Fetch it." };
      else yield size > MAX_FILE_BYTES ? { fault: FAULTS.large } : stdout.subarray(start, start + size);
    }
  }
}

/**
 * A revision, or the index. `tree` lists its files below the root. Blob ids are perfect version keys.
 * `withheld` are files that the index names and the commit will lack.
 */
export function gitSource(
  repository: Repository,
  revision: string | undefined,
  tree: Tree,
  withheld: string[] = [],
): FileSource {
  const files = new Map<string, string | undefined>();
  // A change that deletes `continuity.md` leaves a damaged layer, not a project without one.
  const hasLayer = tree.has(CONTINUITY) || [...tree.keys()].some((path) => roleOf(path) === "log");
  tree.forEach(({ mode, blob }, path) => {
    if (isSourcePath(path) && (hasLayer || !roleOf(path))) files.set(path, mode === SYMLINK ? undefined : blob);
  });
  const isInside = (path: string): boolean => !posix.normalize(repository.prefix + path).startsWith("..");

  const read = (path: string, hops: number): Content => {
    if (!isInside(path)) return { fault: FAULTS.outside };
    const entry = tree.get(path) ?? listTree(repository, revision, [path]).get(path);
    const [content] = entry && hops < 8 ? readBlobs(repository, [entry.blob]) : [];
    if (!content) return { fault: FAULTS.dangling };
    if (entry?.mode !== SYMLINK || "fault" in content) return content;
    const target = Buffer.from(content).toString();
    return posix.isAbsolute(target)
      ? { fault: FAULTS.outside }
      : read(posix.join(posix.dirname(path), target), hops + 1);
  };

  const included = new Map<string, Role>();
  const include = (path: string, role: Role, hops: number): void => {
    const entry = tree.get(path);
    if (entry?.mode === SYMLINK) {
      const [target] = hops < 8 ? readBlobs(repository, [entry.blob]) : [];
      if (target && !("fault" in target))
        include(posix.join(posix.dirname(path), Buffer.from(target).toString()), role, hops + 1);
    } else if (entry?.mode.startsWith("100")) {
      included.set(path, role);
      files.set(path, entry.blob);
    }
  };

  return {
    files,
    roleOf: (path) => roleAmong(included, path, hasLayer),
    include(roles) {
      for (const [path, role] of roles) include(path, role, 0);
    },
    tracked: () => [...tree.keys()].filter((path) => !path.startsWith("../")),
    *read(paths) {
      const plain = paths.filter((path) => files.get(path));
      let at = 0;
      for (const content of readBlobs(
        repository,
        plain.map((path) => files.get(path) ?? ""),
      ))
        yield [plain[at++] ?? "", content];
      for (const path of paths) if (!files.get(path)) yield [path, read(path, 0)];
    },
    missing(given) {
      const fromHere = (path: string): string =>
        path.startsWith("/") ? posix.relative(`/${repository.prefix}`, path) || "." : path;
      const paths = given.map(fromHere).filter((path) => !tree.has(path) && isInside(path));
      if (paths.length === 0) return [];
      // Whole top-level entries are listed, since a path inside a submodule matches nothing.
      const beyondRoot = paths.filter((path) => /^\.\.(?:\/|$)/.test(path)).map((path) => topEntryOf(repository, path));
      const more = beyondRoot.length > 0 ? [...listTree(repository, revision, [...new Set(beyondRoot)])] : [];
      const listed = new Map([...more.filter(([path]) => !withheld.includes(path)), ...tree]);
      const missing = new Set(missingFrom(repository, listed, paths));
      return given.filter((path) => missing.has(fromHere(path)));
    },
    code: codeInGit(repository, tree),
  };
}

/** The entry at the top of the repository that holds a path. Both are relative to the root. */
function topEntryOf({ prefix }: Repository, path: string): string {
  return "../".repeat(prefix.split("/").length - 1) + posix.normalize(prefix + path).split("/")[0];
}

function missingFrom(repository: Repository, listed: Tree, paths: string[]): string[] {
  const fromTop = (path: string): string => posix.normalize(repository.prefix + path).replace(/\/$/, "");
  const tree = new Map([...listed].map(([path, entry]) => [fromTop(path), entry]));
  const known = new Set<string>();
  for (const path of tree.keys())
    for (let folder = path; !known.has(folder); folder = posix.dirname(folder)) known.add(folder);
  // git does not know what lies behind a submodule or a linked folder.
  const isOpaque = (path: string): boolean =>
    path !== "." && (/^1[26]/.test(tree.get(path)?.mode ?? "") || isOpaque(posix.dirname(path)));
  return paths.filter((path) => !known.has(fromTop(path)) && !isOpaque(fromTop(path)));
}

/** Files of the layer that git tracks, and that a sparse checkout keeps off the disk. */
export function hiddenBySparseCheckout({ top, prefix, gitDir }: Repository): string[] {
  if (!existsSync(join(gitDir, "info", "sparse-checkout"))) return [];
  const rows = git(top, ["--literal-pathspecs", "ls-files", "-t", "-z", "--", prefix || "."]).split("\0");
  return rows.flatMap((row) => (row.startsWith("S ") ? fromRoot(prefix, row.slice(2)) : [])).filter(isSourcePath);
}
