import { resolve } from "node:path";
import { findRepository } from "../../core/host/repository.ts";
import { type Stamps, stampsHold } from "../../core/host/stamps.ts";
import { type Cache, openCache } from "../../core/load/host/cache.ts";
import { digestOf } from "../../core/model/words.ts";
import { wantsColor, writeOut } from "./terminal.ts";

// A lint of files that have not changed prints what it printed last time. The launcher does that without loading the linter.

/** `output` and `exitCode` hold for as long as the `stamps` do, whose paths start at `root`. */
export interface LastRun {
  output: string;
  exitCode: number;
  root: string;
  stamps: Stamps;
}

const args = (): string[] => process.argv.slice(2);

/** The folder from which this command looks for memory. */
export function startFolder(): string {
  const at = args().indexOf("--root");
  return resolve(at < 0 ? "." : (args()[at + 1] ?? "."));
}

function lastRuns(): Cache {
  const repository = findRepository(startFolder());
  return openCache(repository && { ...repository, prefix: "" }, "last-run");
}

/** All besides the files that decides what this command prints. */
function commandLine(): string {
  const { GIT_INDEX_FILE, HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, FORCE_COLOR } = process.env;
  const settings = [GIT_INDEX_FILE, HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, FORCE_COLOR, wantsColor()];
  return JSON.stringify([process.cwd(), args(), digestOf(settings.join())]);
}

export function keepRun({ stamps, ...run }: LastRun): void {
  lastRuns().replace("", commandLine(), [run, stamps.flat().join("\0")]);
}

/** Repeats the last run, if it had this command line and nothing that it looked at has changed. */
export function repeatLastRun(): boolean {
  try {
    const entry = lastRuns().get<Omit<LastRun, "stamps">>("", commandLine());
    if (!entry || !stampsHold(entry[0].root, stampsIn(entry[1]))) return false;
    writeOut(entry[0].output);
    process.exitCode = entry[0].exitCode;
    return true;
  } catch {
    // The linter meets the same fault, and explains it.
    return false;
  }
}

/** One at a time, since a change most often shows in the first few. */
function* stampsIn(text: string): Generator<Stamps[number]> {
  for (let start = 0; start < text.length; ) {
    const middle = text.indexOf("\0", start);
    const end = text.indexOf("\0", middle + 1) + 1 || text.length + 1;
    yield [text.slice(start, middle), text.slice(middle + 1, end - 1)];
    start = end;
  }
}
