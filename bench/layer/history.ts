/** Decides which facts exist, what they serve and which logs use them. No Markdown is written here. */
import { headline, nouns, verbs } from "./prose.ts";
import type { Random } from "./random.ts";

export const visionId = "vision-parcel-network";
export const windows = { working: 3, active: 8, archive: 20 };

export type Kind = "invariant" | "decision" | "convention" | "gap" | "thread";

export interface Fact {
  id: string;
  kind: Kind;
  title: string;
  closed: boolean;
  /** Indexes of the logs that use it, ascending. The first created it. */
  usedBy: number[];
  serves?: string;
  supersedes?: string;
  supersededBy?: string;
  /** The number of the decision record that formalizes it. */
  record?: string;
}

export interface History {
  /** The logs' names, oldest first. */
  stems: string[];
  live: Fact[];
  archived: Fact[];
}

export interface Size {
  logs: number;
  live: number;
  archived: number;
}

const day = 86_400_000;
/** Every generated log is older than this. */
export const end = Date.UTC(2026, 7, 20);
/** Keeps an archive file under 2 MB. */
const factsPerQuarter = 1200;

/** Repeats, so that a layer of any size has every kind in about the same shares. */
const liveKinds: [Kind, closed: boolean][] = [
  ["gap", false],
  ["invariant", false],
  ["decision", false],
  ["thread", true],
  ["thread", false],
  ["decision", false],
  ["thread", true],
  ["convention", false],
  ["thread", true],
  ["decision", false],
  ["thread", true],
];

export function stemAt(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
}

export function planHistory(random: Random, size: Size): History {
  const { between, chance, pick, several } = random;
  const days = Math.max(Math.min(size.logs / 3, 700), (size.archived / factsPerQuarter) * 91);
  const step = (days * day) / size.logs;
  const stems = Array.from({ length: size.logs }, (_, index) =>
    stemAt(end - (size.logs - index) * step + between(0, step / 2)),
  );

  const taken = new Set<string>();
  const fact = (kind: Kind, closed: boolean, age: number, lifetime: number): Fact => {
    let id = `${kind === "gap" ? "bp-" : ""}${pick(verbs)}-${pick(nouns)}-${pick(nouns)}`;
    while (taken.has(id)) id += `-v${between(2, 99)}`;
    taken.add(id);
    const last = Math.max(0, size.logs - 1 - age);
    const earlier = several(0, kind === "invariant" ? 40 : 8, () => between(Math.max(0, last - lifetime), last));
    const usedBy = [...new Set([...earlier, last])].sort((a, b) => a - b);
    return { id, kind, title: headline(random), closed, usedBy };
  };

  const live = Array.from({ length: size.live }, (_, index) => {
    const [kind, closed] = liveKinds[index % liveKinds.length] as [Kind, boolean];
    const faded = index % 15 === 8;
    const age = faded ? between(windows.archive + 1, windows.archive + 8) : between(0, windows.archive - 1);
    return fact(kind, closed, age, kind === "invariant" ? size.logs : 60);
  });
  const gaps = live.filter(({ kind }) => kind === "gap");
  for (const item of live) {
    if (item.kind === "gap") item.serves = visionId;
    else if (item.kind !== "convention" && chance(0.7)) item.serves = chance(0.5) ? visionId : pick(gaps).id;
  }
  for (const [index, item] of live.filter(({ kind }) => kind === "invariant").entries()) {
    item.record = String(index + 1).padStart(4, "0");
  }

  const archived = Array.from({ length: size.archived }, (_, index) => {
    const age = size.logs - 1 - Math.floor((index / size.archived) * (size.logs - windows.archive - 2));
    const item = chance(0.7) ? fact("thread", true, age, 15) : fact("decision", false, age, 15);
    return chance(0.5) ? { ...item, serves: visionId } : item;
  });
  const decisions = archived.filter(({ kind }) => kind === "decision");
  for (let index = 1; index < decisions.length; index += 8) {
    const [old, successor] = decisions.slice(index - 1, index + 1) as [Fact, Fact];
    old.supersededBy = successor.id;
    successor.supersedes = old.id;
  }
  return { stems, live, archived };
}
