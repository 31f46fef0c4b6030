import { type Dirent, existsSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { MemlintError } from "../model/errors.ts";
import { isSourcePath, MAX_FILE_BYTES, SIDE_FOLDERS } from "../model/layout.ts";
import { type Content, FAULTS, type FileSource } from "../model/source.ts";
import { hiddenBySparseCheckout } from "./git-source.ts";
import { grep } from "./grep.ts";
import type { Repository } from "./repository.ts";
import { pathWithin, realPath } from "./root.ts";

/** The working tree. */
export function diskSource(root: string, repository: Repository | undefined): FileSource {
  const top = repository?.top ?? root;
  const files = new Map<string, string | undefined>();
  const faults = new Map<string, string>();
  const now = Date.now();
  const visited = new Set<string>();

  const addFile = (path: string, isLink: boolean): void => {
    const absolute = `${root}/${path}`;
    files.set(path, undefined);
    try {
      const stats = statSync(absolute);
      // Otherwise a pull request could have any file of the machine quoted in the CI log.
      if (isLink && pathWithin(top, realPath(absolute)) === undefined) faults.set(path, FAULTS.outside);
      else if (!stats.isFile()) faults.set(path, FAULTS.irregular);
      else if (stats.size > MAX_FILE_BYTES) faults.set(path, FAULTS.large);
      else files.set(path, versionOf(stats, now));
    } catch (error) {
      faults.set(path, faultOf(error));
    }
  };

  const addFolder = (folder: string, descend: boolean): void => {
    const real = realPath(join(root, folder));
    if (pathWithin(top, real) === undefined) {
      if (!descend) return;
      throw new MemlintError(
        `${folder} is a symbolic link that leaves the repository. Move it inside, or give --root.`,
      );
    }
    if (descend && visited.has(real)) return;
    if (descend) visited.add(real);
    for (const entry of entriesOf(root, folder, descend)) {
      const path = folder === "." ? entry.name : `${folder}/${entry.name}`;
      if (!entry.isDirectory() && isSourcePath(path)) addFile(path, entry.isSymbolicLink());
      else if (descend && !entry.name.startsWith(".") && isFolder(root, path, entry)) addFolder(path, true);
      else if (entry.isDirectory() && /^memory\/[^/]+$/.test(path) && isSourcePath(path)) addFile(path, false);
    }
  };

  addFolder("memory", true);
  for (const folder of [".", ...SIDE_FOLDERS]) addFolder(folder, false);

  for (const path of repository ? hiddenBySparseCheckout(repository) : []) {
    if (files.has(path)) continue;
    files.set(path, undefined);
    faults.set(path, "a sparse checkout keeps it off the disk. Add its folder with `git sparse-checkout add`.");
  }

  // A file that has no version yet must still read the same each time.
  const pinned = new Map<string, Content>();
  const read = (path: string): Content => {
    const fault = faults.get(path);
    try {
      const content = fault ? { fault } : (pinned.get(path) ?? readFileSync(`${root}/${path}`));
      if (!files.get(path)) pinned.set(path, content);
      return content;
    } catch (error) {
      return { fault: faultOf(error) };
    }
  };

  return {
    files,
    *read(paths) {
      for (const path of paths) yield [path, read(path)];
    },
    missing: (paths) =>
      paths.filter((path) => pathWithin(top, join(root, path)) !== undefined && !existsSync(join(root, path))),
    search: (search) =>
      grep(
        repository ?? { top, prefix: "" },
        search,
        repository ? (search.untracked ? ["--untracked"] : []) : ["--no-index", "--exclude-standard"],
      ),
  };
}

/** Any one file, or nothing if there is none. */
export function readDisk(folder: string, path: string): Content | undefined {
  try {
    const stats = statSync(resolve(folder, path), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) return { fault: FAULTS.irregular };
    return stats.size > MAX_FILE_BYTES ? { fault: FAULTS.large } : readFileSync(resolve(folder, path));
  } catch (error) {
    return { fault: faultOf(error) };
  }
}

function entriesOf(root: string, folder: string, isNeeded: boolean): Dirent[] {
  try {
    return isNeeded || existsSync(join(root, folder)) ? readdirSync(join(root, folder), { withFileTypes: true }) : [];
  } catch (error) {
    if (isNeeded) throw new MemlintError(`Cannot list ${folder}: ${faultOf(error)}`);
    return [];
  }
}

function isFolder(root: string, path: string, entry: Dirent): boolean {
  if (path.endsWith(".md")) return false;
  return entry.isSymbolicLink() ? existsSync(`${join(root, path)}/.`) : entry.isDirectory();
}

/**
 * The change time cannot be set back, so it gives away an edit that keeps size and modification time.
 * A file changed within the current tick of the file system's clock could change again unseen, so it has no version yet.
 * The low 32 bits of each time are enough, and much quicker to print.
 */
function versionOf({ size, mtimeMs, ctimeMs, ino }: Stats, now: number): string | undefined {
  const tick = ctimeMs % 10 === 0 ? 2000 : 20;
  return now - ctimeMs < tick ? undefined : `${size}:${mtimeMs | 0}:${(ctimeMs * 1000) | 0}:${ino}`;
}

function faultOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ELOOP") return FAULTS.dangling;
  return code === "EACCES" ? "permission is denied. Make it readable." : `the system says ${code}.`;
}
