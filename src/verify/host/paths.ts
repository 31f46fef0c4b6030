import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname } from "node:path";

export function within(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** False if the parent is gone or is a link. A hook can plant one that leads out of its checkout. */
export function hasRealParent(path: string): boolean {
  return real(dirname(path)) === dirname(path);
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** The path without symbolic links, or nothing if it does not exist. */
export function real(path: string): string | undefined {
  return existsSync(path) ? realpathSync(path) : undefined;
}
