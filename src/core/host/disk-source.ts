import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
} from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { MemlintError } from "../model/errors.ts";
import { CONTINUITY, isSourcePath, MAX_FILE_BYTES, roleOf, SESSIONS, SETTINGS } from "../model/layout.ts";
import { isAtOrBelow } from "../model/paths.ts";
import { LAYER_HOMES, type Role } from "../model/roles.ts";
import { type Content, FAULTS, type FileSource, roleAmong, type Seen } from "../model/source.ts";
import { codeOnDisk } from "./code-files.ts";
import { tryGit } from "./git.ts";
import { hiddenBySparseCheckout } from "./git-source.ts";
import type { Repository } from "./repository.ts";
import { pathWithin, realPath } from "./root.ts";
import { versionAt, versionOf } from "./stamps.ts";

/** Walked with all that is in them. */
const DEEP_FOLDERS = LAYER_HOMES.flatMap(({ folder = ".", deep }) => (deep ? folder : []));
const FLAT_FOLDERS = [
  ...new Set([...SETTINGS.map(posix.dirname), ...LAYER_HOMES.map(({ folder = "." }) => folder)]),
].filter((folder) => !DEEP_FOLDERS.some((deep) => isAtOrBelow(folder, deep)));

/** The working tree. */
export function diskSource(root: string, repository: Repository | undefined): FileSource {
  const top = repository?.top ?? root;
  const files = new Map<string, string | undefined>();
  const faults = new Map<string, string>();
  const now = Date.now();
  const visited = new Set<string>();
  const folders = new Set<string>();
  const entries: string[] = [];
  const logs: string[] = [];
  const seen: Seen[] = [];
  const look = (path: string): string | undefined => {
    const version = versionAt(root, path, now);
    seen.push([[path, version]]);
    return version;
  };
  const logsVersion = versionAt(root, SESSIONS, now);

  let home: string | undefined;
  const isAllowed = (real: string): boolean => {
    if (pathWithin(top, real) !== undefined) return true;
    home ??= repository && isOwnLink(repository) ? realPath(join(root, "memory")) : top;
    return pathWithin(home, real) !== undefined;
  };

  const addFile = (path: string, isLink: boolean): void => {
    const absolute = `${root}/${path}`;
    files.set(path, undefined);
    try {
      const stats = statSync(absolute);
      // Otherwise a pull request could have any file of the machine quoted in the CI log.
      if (isLink && !isAllowed(realPath(absolute))) faults.set(path, FAULTS.outside);
      else if (!stats.isFile()) faults.set(path, FAULTS.irregular);
      else if (stats.size > MAX_FILE_BYTES) faults.set(path, FAULTS.large);
      else files.set(path, versionOf(stats, now));
    } catch (error) {
      faults.set(path, faultOf(error));
    }
  };

  const addFolder = (folder: string, descend: boolean): void => {
    look(folder);
    const real = realPath(join(root, folder));
    if (!isAllowed(real)) {
      if (!descend) return;
      const cure =
        repository && folder === "memory" ? "keep the link out of git (`git rm --cached memory`)" : "give --root";
      throw new MemlintError(`${folder} is a symbolic link that leaves the repository. Move it inside, or ${cure}.`);
    }
    if (descend && visited.has(real)) return;
    if (descend) {
      visited.add(real);
      folders.add(folder);
    }
    for (const entry of entriesOf(root, folder, descend)) {
      const path = folder === "." ? entry.name : `${folder}/${entry.name}`;
      const isLog = folder === SESSIONS && entry.isFile() && roleOf(path) === "log";
      if (descend) (isLog ? logs : entries).push(path);
      if (isLog || (!entry.isDirectory() && isSourcePath(path))) addFile(path, entry.isSymbolicLink());
      else if (descend && !entry.name.startsWith(".") && isFolder(root, path, entry)) addFolder(path, true);
      else if (entry.isDirectory() && /^memory\/[^/]+$/.test(path) && isSourcePath(path)) addFile(path, false);
    }
  };

  // Without a layer, a folder named `memory` is just a part of the project.
  const hasLayer = existsSync(join(root, CONTINUITY));
  for (const folder of hasLayer ? DEEP_FOLDERS : []) addFolder(folder, true);
  for (const folder of hasLayer ? FLAT_FOLDERS : ["."]) addFolder(folder, false);

  const included = new Map<string, Role>();
  const include = (path: string, role: Role): void => {
    const stats = lstatSync(`${root}/${path}`, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) {
      const target = existsSync(`${root}/${path}`) && pathWithin(root, realPath(`${root}/${path}`));
      if (target) include(target, role);
    } else if (stats?.isFile()) {
      included.set(path, role);
      if (!files.has(path)) addFile(path, false);
    }
  };

  for (const path of repository && hasLayer ? hiddenBySparseCheckout(repository) : []) {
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

  const { usePaths, ...code } = codeOnDisk(root, repository, logs, seen);
  return {
    files,
    roleOf: (path) => roleAmong(included, path, hasLayer),
    include(roles) {
      for (const [path, role] of roles) include(path, role);
    },
    *read(paths) {
      for (const path of paths) yield [path, read(path)];
    },
    missing: (paths) =>
      paths.filter((path) => {
        const absolute = join(path.startsWith("/") ? top : root, path);
        return pathWithin(top, absolute) !== undefined && look(absolute) === "";
      }),
    code,
    disk: { folders, entries, logsVersion, seen, usePaths },
  };
}

/** A `memory` that git does not track did not come with a pull request, so it may lead anywhere. */
function isOwnLink({ top, prefix }: Repository): boolean {
  const { status, stdout } = tryGit(top, ["ls-files", "--", `:(literal,icase)${prefix}memory`]);
  return status === 0 && stdout.length === 0;
}

/** Any one file, or nothing if there is none. */
export function readDisk(folder: string, path: string): Content | undefined {
  let file: number | undefined;
  try {
    // A search reads thousands of files, and this takes half the time of `statSync` and `readFileSync`. A pipe must not block it.
    file = openSync(isAbsolute(path) ? path : `${folder}/${path}`, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    if (!stats.isFile()) return { fault: FAULTS.irregular };
    if (stats.size > MAX_FILE_BYTES) return { fault: FAULTS.large };
    const bytes = Buffer.allocUnsafe(stats.size);
    return readSync(file, bytes, 0, stats.size, 0) === stats.size ? bytes : readFileSync(file);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? undefined : { fault: faultOf(error) };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The text of a file in a folder, empty if it is not a file there. */
export function textIn(folder: string, path: string): string {
  const content = readDisk(folder, path);
  return content instanceof Uint8Array ? Buffer.from(content).toString() : "";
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

function faultOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ELOOP") return FAULTS.dangling;
  return code === "EACCES" ? "permission is denied. Make it readable." : `the system says ${code}.`;
}
