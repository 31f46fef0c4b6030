import { join, posix, resolve } from "node:path";
import { CONTINUITY, isMemoryPath } from "../model/layout.ts";
import { LAYER_HOMES } from "../model/roles.ts";
import { tryGit } from "./git.ts";
import { listTree, readBlobs, SUBMODULE, SYMLINK, type Tree } from "./git-source.ts";
import { findRepository, prefixOf, type Repository } from "./repository.ts";
import { pathWithin, realPath } from "./root.ts";

// git stores a symbolic link or a submodule as one entry. A layer behind one is checked by what that entry leads to.

/** `memory` first, then the folders in it. */
const MEMORY_FOLDERS = [...new Set(LAYER_HOMES.map(({ folder = "" }) => folder))]
  .filter((folder) => isMemoryPath(`${folder}/`))
  .sort();

/** The repository, able to read the commits of the submodules that hold its memory. */
export function withSubmodules(repository: Repository): Repository {
  const holders = MEMORY_FOLDERS.map((folder) =>
    findRepository(realPath(join(repository.top, repository.prefix, folder))),
  );
  const gitDirs = new Set(
    holders.flatMap((holder) => (holder && holder.gitDir !== repository.gitDir ? holder.gitDir : [])),
  );
  return gitDirs.size === 0
    ? repository
    : { ...repository, borrowed: [...gitDirs].map((gitDir) => join(gitDir, "objects")) };
}

/** A copy of `tree` with the files behind each linked memory folder, or `tree` itself if it has no such folder. */
export function withLinkedFolders(repository: Repository, revision: string | undefined, tree: Tree): Tree {
  let result = tree;
  let whole: Tree | undefined;
  for (const folder of MEMORY_FOLDERS) {
    if (![SYMLINK, SUBMODULE].includes(result.get(folder)?.mode ?? "")) continue;
    whole ??= listTree({ ...repository, prefix: "" }, revision);
    result = withFolder(result, folder, contentsOf(repository, whole, repository.prefix + folder, 0));
  }
  return result;
}

/** A copy of `tree` in which `folder` holds `contents`. With no contents, the entry of a link stays in its place. */
function withFolder(tree: Tree, folder: string, contents: Tree): Tree {
  const result = new Map(tree);
  if (contents.size > 0) result.delete(folder);
  for (const [path, entry] of contents) result.set(`${folder}/${path}`, entry);
  return result;
}

/** The files in a folder of `tree`, by their path within it. There are none if git cannot see where the folder leads. */
function contentsOf(repository: Repository, tree: Tree, folder: string, hops: number): Tree {
  const steps = folder.split("/");
  for (let depth = 1; depth <= steps.length && hops < 8; depth++) {
    const [way, rest] = [steps.slice(0, depth).join("/"), steps.slice(depth).join("/")];
    const entry = tree.get(way);
    if (entry?.mode === SUBMODULE) {
      const [commit] = readBlobs(repository, [entry.blob]);
      if (!commit || "fault" in commit) return new Map();
      return contentsOf(repository, listTree({ ...repository, prefix: "" }, entry.blob), rest, hops + 1);
    }
    if (entry?.mode === SYMLINK) {
      const [content] = readBlobs(repository, [entry.blob]);
      if (!content || "fault" in content) return new Map();
      const { top } = repository;
      const target = pathWithin(top, resolve(top, posix.dirname(way), Buffer.from(content).toString(), rest));
      return target === undefined ? new Map() : contentsOf(repository, tree, target, hops + 1);
    }
  }
  const start = folder && `${folder}/`;
  return new Map(
    [...tree].flatMap(([path, entry]) => (path.startsWith(start) ? [[path.slice(start.length), entry]] : [])),
  );
}

/** Why no commit of this repository can hold the layer, if that is so. It completes "memory/ is not checked, since". */
export function whyOutsideGit({ top, prefix }: Repository): string | undefined {
  const real = pathWithin(top, realPath(join(top, prefix, CONTINUITY)));
  if (real === undefined) return "it is a symbolic link that leaves the repository";
  // git refuses a path that goes through a link, so the link and the file behind it are asked about separately.
  const paths = real === prefix + CONTINUITY ? [real] : [`${prefix}memory`, real];
  const input = paths.map((path) => `./${path}\0`).join("");
  return tryGit(top, ["check-ignore", "-z", "--stdin"], { input }).stdout.length > 0 ? "git ignores it" : undefined;
}

/** A copy of `tree` in which `memory` holds what another folder of the revision does. */
export function withMemoryFrom(repository: Repository, revision: string, tree: Tree, folder: string): Tree {
  return withFolder(tree, "memory", listTree({ ...repository, prefix: prefixOf(repository, folder) }, revision));
}
