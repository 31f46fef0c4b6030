import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { pathWithin } from "../../core/host/root.ts";

/** Whether `path` is absolute, and is `folder` or lies below it. */
export function liesIn(path: string, folder: string): boolean {
  return isAbsolute(path) && pathWithin(folder, path) !== undefined;
}

/** False if the parent is gone or is a link. A hook can plant a link that leads out of its checkout. */
export function hasRealParent(path: string): boolean {
  return existingPath(dirname(path)) === dirname(path);
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** The path without symbolic links, or nothing if it does not exist. */
export function existingPath(path: string): string | undefined {
  return existsSync(path) ? realpathSync(path) : undefined;
}
