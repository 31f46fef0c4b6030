import { type Stats, statSync } from "node:fs";
import { isAbsolute } from "node:path";

/** The versions of the files and folders that a result depends on. With them a repeat run need not ask git. */
export type Stamps = [path: string, version: string][];

/**
 * The change time cannot be set back, so it gives away an edit that keeps size and modification time.
 * A file changed within the current tick of the file system's clock could change again unseen, so it has no version yet.
 * The low 32 bits of each time are enough, and much quicker to print.
 */
export function versionOf({ size, mtimeMs, ctimeMs, ino }: Stats, now: number): string | undefined {
  const tick = ctimeMs % 10 === 0 ? 2000 : 20;
  return now - ctimeMs < tick ? undefined : `${size}:${mtimeMs | 0}:${(ctimeMs * 1000) | 0}:${ino}`;
}

/** Nothing if one of the paths changed after `since`, the moment before the result was worked out. */
export function stampsOf(root: string, paths: Iterable<string>, since: number): Stamps | undefined {
  const stamps: Stamps = [];
  for (const path of paths) {
    const version = versionAt(root, path, since);
    if (version === undefined) return undefined;
    stamps.push([path, version]);
  }
  return stamps;
}

export function stampsHold(root: string, stamps: Iterable<Stamps[number]>): boolean {
  const now = Date.now();
  for (const { 0: path, 1: version } of stamps) if (versionAt(root, path, now) !== version) return false;
  return true;
}

/** Empty for a path that is not there. */
export function versionAt(root: string, path: string, now: number): string | undefined {
  try {
    const stats = statSync(isAbsolute(path) ? path : `${root}/${path}`, { throwIfNoEntry: false });
    return stats ? versionOf(stats, now) : "";
  } catch {
    return "";
  }
}
