import { existsSync, lstatSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { MemlintError } from "../model/errors.ts";
import { CONTINUITY } from "../model/layout.ts";
import { findRepository } from "./repository.ts";

/** Exactly `given`, or else the nearest folder from `from` upward, if it holds a layer. */
export function findRoot(given: string | undefined, from: string = process.cwd()): string | undefined {
  for (let folder = resolve(given ?? from); ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONTINUITY))) return realpathSync.native(folder);
    if (given !== undefined || folder === dirname(folder)) return undefined;
  }
}

/** For `--staged` and `--range`, `isTracked` tells of a layer that git has and the disk does not. */
export function requireRoot(given: string | undefined, isTracked?: (folder: string) => boolean): string {
  const folder = resolve(given ?? ".");
  const root = findRoot(given) ?? (existsSync(folder) && isTracked?.(folder) ? realPath(folder) : undefined);
  if (root) return root;
  throw new MemlintError(
    given === undefined
      ? `There is no ${CONTINUITY} here or in any folder above. Create a layer with \`memlint init\`, or give --root.`
      : `There is no ${CONTINUITY} in ${given}. --root takes the folder that holds memory/.`,
  );
}

/** Where there is no layer: exactly `given`, or else the top of the repository, or else the folder itself. */
export function projectRoot(given: string | undefined, from: string = process.cwd()): string {
  const folder = realPath(given ?? from);
  if (!existsSync(`${folder}/.`)) throw noMemory(given);
  return given === undefined ? (findRepository(folder)?.top ?? folder) : folder;
}

export function isNoMemory(error: unknown): boolean {
  return error instanceof MemlintError && error.message.includes(NO_NOTES);
}

const NO_NOTES = "no notes such as AGENTS.md or decision records";

export function noMemory(given: string | undefined): MemlintError {
  return new MemlintError(
    given === undefined
      ? `There is no ${CONTINUITY} here or in any folder above, and ${NO_NOTES}. Create a layer with \`memlint init\`, or give --root.`
      : `There is no ${CONTINUITY} in ${given}. It also has ${NO_NOTES}. --root takes the folder that holds memory/ or the notes.`,
  );
}

/** `path` relative to `root` with forward slashes, or nothing if it lies outside. Both are taken as written. */
export function pathWithin(root: string, path: string): string | undefined {
  const way = relative(root, path);
  return way === ".." || way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : way.split(sep).join("/");
}

/** Where a path really lies, following symbolic links as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return absolute === dirname(absolute)
    ? absolute
    : join(realPath(dirname(absolute)), relative(dirname(absolute), absolute));
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** What has this name, without following a link. Nothing if there is none, or it cannot be reached. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
