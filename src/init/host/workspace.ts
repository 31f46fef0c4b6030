import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { tryGit } from "../../core/host/git.ts";
import { findRepository } from "../../core/host/repository.ts";
import { findRoot, isFolder, pathWithin, realPath, statsOf } from "../../core/host/root.ts";
import { MemlintError, messageOf } from "../../core/model/errors.ts";

/**
 * The folder that `init` works in: the given one, else the nearest layer of this repository, else the current one.
 * Notes are linted from the top of the repository, so their guards belong there.
 */
export function initRoot(given: string | undefined, makesLayer: boolean): string {
  const start = resolve(given ?? ".");
  if (!isFolder(start)) throw new MemlintError(`--root ${given} is not a folder.`);
  const real = realPath(start);
  const found = findRoot(given);
  const top = findRepository(real)?.top;
  if (found && (!top || pathWithin(top, found) !== undefined)) return found;
  return makesLayer || given !== undefined ? real : (top ?? real);
}

/** Whether something has this name, even a broken link. */
export function isTaken(path: string): boolean {
  return statsOf(path) !== undefined;
}

export function isIgnored(top: string, path: string): boolean {
  return tryGit(top, ["check-ignore", "--quiet", "--", `./${path}`]).status === 0;
}

/** The path itself, or else the nearest one above it that is taken. */
function nearest(path: string): string {
  return isTaken(path) ? path : nearest(dirname(path));
}

/** A file that stands where `file` needs a folder. */
export function obstacleTo(file: string): string | undefined {
  const path = nearest(dirname(file));
  return isFolder(path) ? undefined : path;
}

/** Whether a write to `path`, which need not exist yet, stays in `base` once links are followed. */
export function staysIn(base: string, path: string): boolean {
  const taken = nearest(path);
  return existsSync(taken) && pathWithin(realPath(base), realPath(taken)) !== undefined;
}

/** Keeps a byte order mark, so that text which is written back keeps it too. */
export function readIfFile(file: string): string | undefined {
  if (!existsSync(file) || !statSync(file).isFile()) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    throw new MemlintError(`Cannot read ${file} as UTF-8 text: ${messageOf(error)}`);
  }
}

/** Fails if the file has appeared since it was found missing. A write that fails leaves no file for a rerun to keep. */
export function createFile(file: string, text: string, executable = false): void {
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "wx", executable ? 0o777 : 0o666);
  try {
    writeFileSync(descriptor, text, { flush: true });
  } catch (error) {
    rmSync(file);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
