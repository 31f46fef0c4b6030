import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { killStrays, send } from "./process.ts";
import { removeFolder } from "./program.ts";

const day = 24 * 60 * 60 * 1000;
const runsKept = 20;
const daysKept = 14;

/** Containers that share a temporary folder number their processes apart, so a process id needs its namespace. */
function processNamespace(): string {
  return existsSync("/proc/self/ns/pid") ? readlinkSync("/proc/self/ns/pid").replace(/\D/g, "") : "0";
}

/** Names this process, so that a later run can tell whether it still lives. */
export function ownerName(): string {
  return `${process.pid}-${processNamespace()}`;
}

/** An owner that cannot be asked gets a day. So that a reused id cannot keep a folder for ever, a live one gets a week. */
function isAbandoned(owner: string, age: number): boolean {
  const [, pid, namespace] = /^(\d+)-(\d+)\b/.exec(owner) ?? [];
  return namespace === processNamespace() ? !send(Number(pid), 0) || age > 7 * day : age > day;
}

const scratchPrefix = "memlint-verify-";

export function createScratch(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), `${scratchPrefix}${ownerName()}-`)));
}

/** Removes the checkouts of runs that were killed, with whatever still runs in them. */
export function clearAbandonedCheckouts(): Promise<void> {
  const names = /^memlint-verify-(?:\d+-\d+-)?[A-Za-z\d]{6}$/;
  return clear(realpathSync(tmpdir()), names, ({ path, name, age }) => {
    if (!isAbandoned(name.slice(scratchPrefix.length), age)) return false;
    killStrays(path);
    return true;
  });
}

/** While a run lasts, this file in its folder names its process. */
export const ownerFile = "running";

/** Keeps the newest runs of the last two weeks. A run that made a patch stays for those weeks, however many follow. */
export function clearOldRuns(runs: string): Promise<void> {
  return clear(runs, /^\d{4}-\d\d-\d\d-\d{6}-/, ({ path, age }, newer) => {
    const owner = join(path, ownerFile);
    if (existsSync(owner) && !isAbandoned(readFileSync(owner, "utf8"), age)) return false;
    return age > daysKept * day || (newer >= runsKept && !existsSync(join(path, "candidate.patch")));
  });
}

interface Leftover {
  path: string;
  name: string;
  age: number;
}

/** Only the user's own folders go. Another run may be clearing the same ones, and no failure here may stop a run. */
async function clear(
  parent: string,
  names: RegExp,
  isDue: (folder: Leftover, newer: number) => boolean,
): Promise<void> {
  const folders = (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => names.test(name))
    .flatMap((name) => {
      const path = join(parent, name);
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats?.isDirectory() && stats.uid === process.getuid?.()
        ? { path, name, age: Date.now() - stats.mtimeMs }
        : [];
    })
    .sort((a, b) => a.age - b.age);
  await Promise.allSettled(folders.map(async (folder, newer) => isDue(folder, newer) && removeFolder(folder.path)));
}
