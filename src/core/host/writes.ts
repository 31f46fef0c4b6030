import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { MemlintError, messageOf, refusal } from "../model/errors.ts";
import { ARCHIVE, SESSIONS, THREADS } from "../model/layout.ts";
import { pathWithin, realPath } from "./root.ts";

/** One name for each folder, so that the next writer can clear away what a killed one left. */
const TEMPORARY = ".memlint-writing";

/** `memory` itself may be a link. Opening the layer has already checked where it leads. */
function isInLayer(root: string, file: string): boolean {
  return [root, realPath(join(root, "memory"))].some((folder) => pathWithin(folder, realPath(file)) !== undefined);
}

export function clearLeftovers(root: string): void {
  for (const folder of ["memory", SESSIONS, ARCHIVE, THREADS]) {
    const file = join(root, folder, TEMPORARY);
    if (existsSync(file) && isInLayer(root, file)) rmSync(file);
  }
}

/**
 * Replaces a file in one step, through any symbolic link, and keeps its mode.
 * write-file-atomic takes a short write for a whole one, so on a full disk it would put a cut-off archive in place.
 */
export function replaceFile(path: string, text: string): void {
  const target = realPath(path);
  const temporary = join(dirname(target), TEMPORARY);
  const old = statSync(target, { throwIfNoEntry: false });
  mkdirSync(dirname(target), { recursive: true });
  try {
    rmSync(temporary, { force: true });
    writeFileSync(temporary, text, { flag: "wx", flush: true });
    if (old && process.getuid?.() === 0) chownSync(temporary, old.uid, old.gid);
    if (old) chmodSync(temporary, old.mode);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** One replacement of a file. A null text means that there is no file. */
export interface FileWrite {
  path: string;
  before: string | null;
  after: string | null;
}

/** Makes the writes in order. Each file must still hold what was read from it. */
export function writeAll(root: string, writes: FileWrite[]): void {
  const hasChanged = ({ path, before }: FileWrite): boolean => {
    const absolute = join(root, path);
    return before !== (statSync(absolute, { throwIfNoEntry: false }) ? readFileSync(absolute, "utf8") : null);
  };
  for (const write of new Map(writes.toReversed().map((write) => [write.path, write])).values()) {
    if (!isInLayer(root, join(root, write.path))) {
      throw refusal(`${write.path} leads out of the root through a symbolic link. Nothing was written.`);
    }
    if (hasChanged(write)) throw changedMeanwhile(write.path);
  }

  for (const [done, write] of writes.entries()) {
    try {
      if (hasChanged(write)) throw new Error("another program changed it meanwhile");
      if (write.after === null) rmSync(join(root, write.path));
      else replaceFile(join(root, write.path), write.after);
    } catch (error) {
      const state = done === 0 ? "Nothing was written." : "No fact is lost. Run the command again to finish.";
      throw new MemlintError(
        `Cannot write ${write.path}: ${messageOf(error).replace(/, \w+(?: '.*)?$/, "")}. ${state}`,
      );
    }
  }
}

export function changedMeanwhile(path: string): MemlintError {
  return refusal(`${path} changed while memlint was working on it. Nothing was written. Run the command again.`);
}
