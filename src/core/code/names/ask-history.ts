import type { FileChange, Past, PastCommit } from "../../host/past.ts";
import type { OpenLayer } from "../../load/open-layer.ts";
import type { NameInFile, StaleName } from "../../model/name.ts";
import { digestOf } from "../../model/words.ts";
import { type Event, withFates } from "./fate.ts";
import { type Cleared, keyOf, type Proved } from "./learned.ts";
import { rewritten } from "./paths.ts";
import { withoutExcuses } from "./presence.ts";
import { type Proof, prove } from "./proof.ts";
import { findWritings, saysItExists, type Trail } from "./writings.ts";

export interface HistoryAnswer {
  stale: StaleName[];
  /** The name was not there when its line was written. */
  unproved: Trail[];
  proved: Proved;
}

/** Judges committed names that do not resolve. git is asked only about those on which earlier runs have no word. */
export function askHistory(
  layer: OpenLayer,
  past: Past,
  head: string,
  suspects: Trail[],
  before: Proved | undefined,
  cleared: Cleared,
): HistoryAnswer {
  const exists = (path: string): boolean => layer.source.missing([path]).length === 0;
  const uncommitted = past.uncommitted() ?? [];
  const comeOrGone = uncommitted.filter((change) => !change.before || !change.after).map(({ path }) => path);
  const version = `${head} ${digestOf(comeOrGone.join("\n"))}`;
  const known = before?.version === version ? before.mentions : {};

  const keys = new Map(suspects.map((trail) => [trail.name, keyOf(trail)]));
  const key = (name: NameInFile): string => keys.get(name) ?? "";
  const recalled = suspects.flatMap(({ name }) => {
    const mention = known[key(name)];
    return mention ? { ...mention, name } : [];
  });
  const stale: StaleName[] = [];
  const mentions = Object.fromEntries(recalled.map(({ name, ...mention }) => [key(name), mention]));
  // What is ignored or inherited may have changed since, and so may the place that a file went to.
  const reopened = new Set<NameInFile>();
  for (const { name } of withoutExcuses(layer, recalled)) {
    const fate = known[key(name)]?.fate;
    if (!fate || (fate.movedTo && !exists(fate.movedTo))) reopened.add(name);
    else stale.push({ ...name, ...fate, replacement: fate.movedTo && rewritten(name, fate.was, fate.movedTo) });
  }

  const trails = suspects.filter(({ name }) => !known[key(name)] || reopened.has(name));
  const proved = { version, mentions };
  if (trails.length === 0) return { stale, unproved: [], proved };

  findWritings(past, trails, head, cleared.names.size > 0 ? cleared.has : undefined);
  const { proofs, commits } = proveAll(past, trails, head, uncommitted);
  const standing = withoutExcuses(layer, proofs);
  const events: Event[] = standing.length > 0 ? [{ states: [head], changes: uncommitted }, ...commits()] : [];
  const found = withFates(past, standing, events, exists);
  const fates = new Map(standing.map(({ name }, at) => [name, found[at]]));
  for (const { name, ...proof } of proofs) {
    const { was = "", removedBy, movedTo } = fates.get(name) ?? {};
    // An edit that is not committed may yet be undone, or made in another way.
    if (removedBy !== "change") mentions[key(name)] = { ...proof, fate: was ? { was, removedBy, movedTo } : undefined };
  }
  const names = new Set(proofs.map(({ name }) => name));
  return { stale: [...stale, ...found], unproved: trails.filter(({ name }) => !names.has(name)), proved };
}

/** A commit is sometimes dated before its parent. */
const CLOCK_SKEW = 7 * 24 * 60 * 60 * 1000;

/** Looks for each name in the commits that wrote its line. `commits` gives those in which a proved name can have gone. */
function proveAll(
  past: Past,
  trails: Trail[],
  head: string,
  uncommitted: FileChange[],
): { proofs: Proof[]; commits(): PastCommit[] } {
  const timeOf = ({ date }: PastCommit): number => Date.parse(date);
  const statesOf = (trail: Trail): [hash: string, time: number][] =>
    trail.writings.flatMap((commit) =>
      [commit.hash, ...(saysItExists(trail) ? commit.parents.slice(0, 1) : [])].map((hash, back): [string, number] => [
        hash,
        timeOf(commit) - back,
      ]),
    );
  const times = new Map(trails.flatMap(statesOf));
  const revisions = [...times].sort(([, a], [, b]) => b - a).map(([hash]) => hash);
  const stateOf = new Map(revisions.map((hash, at) => [hash, at + 1]));
  const steps = [uncommitted, ...past.stepsBack([head, ...revisions])];
  const proofs = prove(
    past,
    trails.map((trail) => ({ name: trail.name, states: statesOf(trail).map(([hash]) => stateOf.get(hash) ?? 0) })),
    steps,
  );
  const commits = (): PastCommit[] => {
    const names = new Set(proofs.map(({ name }) => name));
    const oldest = trails
      .flatMap(({ name, writings }) => (names.has(name) ? writings.map(timeOf) : []))
      .reduce((a, b) => Math.min(a, b));
    return past.log([head], { since: new Date(oldest - CLOCK_SKEW) });
  };
  return { proofs, commits };
}
