import type { Cache } from "../../load/host/cache.ts";
import type { NameInFile, StaleName } from "../../model/name.ts";
import { digestOf } from "../../model/words.ts";
import type { Proof } from "./proof.ts";
import type { Trail } from "./writings.ts";

/** What earlier runs have learned of names. */
export interface Learned {
  /** The mentions of names that were not there when they were written, such as examples. That can never change. */
  cleared: [key: string, name: NameInFile["text"]][];
  /** For each symbol and script, a file that has it, and that file's version. */
  witnesses: [name: string, path: string, version: string | undefined][];
  proved?: Proved;
  /** The symbols and scripts that are gone, and the version of each file that was searched for them. */
  absent?: { names: string[]; versions: Record<string, string | undefined> };
}

/** What history said of the mentions that it proved stale, by their keys. It holds for one commit and one set of files. */
export interface Proved {
  version: string;
  mentions: Record<string, Omit<Proof, "name"> & { fate?: Pick<StaleName, "was" | "removedBy" | "movedTo"> }>;
}

/** Tells one mention of a name from another, wherever in its file the line stands. */
export function keyOf({ file, name, wording }: Trail): string {
  return `${file} ${name.kind} ${name.form} ${name.text} ${digestOf(wording.line)}`;
}

/**
 * The committed mentions of names that were not there when they were written. A rewording is not among them until it is
 * committed and judged itself, since the name may have come to exist by then.
 */
export interface Cleared {
  /** The names that earlier runs cleared. */
  names: Set<string>;
  has(trail: Trail): boolean;
  add(trail: Trail): void;
  /** Those that this run has met. */
  inUse(): Learned["cleared"];
}

export function clearedMentions(learned: Learned | undefined): Cleared {
  const known = new Map(learned?.cleared);
  const met = new Map<string, string>();
  return {
    names: new Set(known.values()),
    has(trail) {
      const key = keyOf(trail);
      if (known.has(key)) met.set(key, trail.name.text);
      return known.has(key);
    },
    add: (trail) => met.set(keyOf(trail), trail.name.text),
    inUse: () => [...met],
  };
}

export function recall(cache: Cache): Learned | undefined {
  return cache.get<Learned>("learned", "")?.[0];
}

export function remember(cache: Cache, learned: Learned): void {
  if (JSON.stringify(recall(cache)) === JSON.stringify(learned)) return;
  cache.set("learned", "", [learned, ""]);
  cache.save();
}
