import { join, posix } from "node:path";
import { type Past, type PastCommit, pastOf } from "../../host/past.ts";
import { type Stamps, stampsOf } from "../../host/stamps.ts";
import type { Cache } from "../../load/host/cache.ts";
import type { OpenLayer } from "../../load/open-layer.ts";
import type { CodeFile } from "../../model/code.ts";
import { MemlintError } from "../../model/errors.ts";
import { groupBy } from "../../model/lists.ts";
import type { NameCheck, NameInFile, StaleName } from "../../model/name.ts";
import type { FileSource } from "../../model/source.ts";
import { digestOf } from "../../model/words.ts";
import { type Event, withFates } from "./fate.ts";
import { unresolvedAmong } from "./paths.ts";
import { codeAmong, findWitnesses, withoutExcuses } from "./presence.ts";
import { prove } from "./proof.ts";
import { findWritings, followAcross, homesOf, type Trail, trailsOf } from "./writings.ts";

/** What earlier runs have learned. */
interface Learned {
  /** The mentions of names that were not there when they were written, such as examples. That can never change. */
  cleared: string[];
  /** For each symbol and script, a file that has it, and that file's version. */
  witnesses: [name: string, path: string, version: string | undefined][];
}

/** Proves names stale from the project's history. The answer holds while the `stamps` and the list of files do. */
export async function checkInHistory(
  layer: OpenLayer,
  names: NameInFile[],
): Promise<{ check: NameCheck; stamps?: Stamps }> {
  const { root, repository, source, caches } = layer;
  const since = Date.now();
  if (!repository) return { check: withoutGit(layer, names) };
  const past = pastOf(root);
  const cache = caches.files.beside("names");
  const [learned] = cache.get<Learned>("learned", "") ?? [];
  // A first run finds out here whether git works. A later one often has nothing to ask it.
  const firstHead = learned ? undefined : headOf(past);
  if (firstHead === "unknown") return { check: withoutGit(layer, names) };

  const files = source.code.list([""]);
  const kept = unchangedWitnesses(files, names, learned);
  const trails = trailsOf(source, unresolvedAmong(names, files.keys(), kept));
  const keys = new Map(trails.map((trail) => [trail, keyOf(trail)]));
  const cleared = new Set(learned?.cleared);
  const open = trails.filter((trail) => !cleared.has(keys.get(trail) ?? ""));

  // A first run nearly always needs the history, so git gathers it while the code is searched.
  const homes = firstHead && open.length > 0 ? homesOf(open) : undefined;
  const gathered =
    firstHead &&
    homes &&
    past.ahead(() => [past.log([firstHead.hash], { paths: homes }), past.uncommitted(firstHead.hash)]);
  const sought = open.map(({ name }) => name).filter(({ kind }) => kind !== "path");
  const witnesses = new Map([...kept, ...newWitnesses(source, files, sought, learned)]);
  await gathered;
  const suspects = open.filter(({ name }) => name.kind === "path" || !witnesses.has(name.text));

  const head = suspects.length > 0 ? (firstHead ?? headOf(past)) : undefined;
  if (head === "unknown") return { check: withoutGit(layer, names) };
  // Before the first commit nothing can have gone.
  if (!head && suspects.length > 0) return { check: { stale: [] } };
  const {
    stale = [],
    unproved = [],
    settled = [],
  } = head ? askHistory(layer, past, head.hash, suspects, homes, cleared) : {};

  const isCutOff =
    head?.isShallow && unproved.some(({ writings }) => writings.some(({ parents }) => parents.length === 0));
  const missingHistory = past.isPartial() ? "partial" : isCutOff ? "shallow" : undefined;
  for (const trail of missingHistory ? [] : unproved) if (trail.writings.length > 0) cleared.add(keys.get(trail) ?? "");
  for (const trail of settled) cleared.add(keys.get(trail) ?? "");
  remember(cache, learned, {
    cleared: [...new Set([...keys.values(), ...settled.map(keyOf)])].filter((key) => cleared.has(key)),
    witnesses: [...witnesses].map(([name, path]) => [name, path, files.get(path)?.version]),
  });

  // A symbol that is gone may come back in any file.
  const watched = stale.some(({ kind }) => kind !== "path")
    ? codeAmong(source, files.keys())
    : new Set(witnesses.values());
  const ofHead = head
    ? [head.shallowFile, join(repository.gitDir, "HEAD"), join(repository.gitDir, "logs", "HEAD")]
    : [];
  return {
    check: { stale: await masked(stale), missingHistory },
    stamps: stampsOf(root, [...ofHead, ...watched], since),
  };
}

function keyOf({ file, name, wording }: Trail): string {
  return `${file} ${name.kind} ${name.text} ${digestOf(wording.line)}`;
}

function headOf(past: Past): ReturnType<Past["head"]> | "unknown" {
  try {
    return past.head();
  } catch (error) {
    if (error instanceof MemlintError) return "unknown";
    throw error;
  }
}

/** All that can be said without git is that every path leads somewhere. */
function withoutGit({ source }: OpenLayer, names: NameInFile[]): NameCheck {
  const waysOf = ({ file, text }: NameInFile): string[] => [text, posix.join(posix.dirname(file), text)];
  const missing = new Set(source.missing(names.filter(({ kind }) => kind === "path").flatMap(waysOf)));
  const isOpen = (name: NameInFile): boolean =>
    name.form !== "link" && (name.kind !== "path" || waysOf(name).every((path) => missing.has(path)));
  return { stale: [], missingHistory: names.some(isOpen) ? "no-git" : undefined };
}

/** The witnesses from the last run whose files have not changed. */
function unchangedWitnesses(
  files: Map<string, CodeFile>,
  names: NameInFile[],
  learned: Learned | undefined,
): Map<string, string> {
  const texts = new Set(names.map(({ text }) => text));
  const kept = learned?.witnesses.filter(
    ([name, path, version]) => version && texts.has(name) && files.get(path)?.version === version,
  );
  return new Map(kept?.map(([name, path]) => [name, path]));
}

/** Searches the code, first where each name was last seen. */
function newWitnesses(
  source: FileSource,
  files: Map<string, CodeFile>,
  sought: NameInFile[],
  learned: Learned | undefined,
): Map<string, string> {
  if (sought.length === 0) return new Map();
  const texts = new Set(sought.map(({ text }) => text));
  const likely = learned?.witnesses.flatMap(([name, path]) => (texts.has(name) && files.has(path) ? path : [])) ?? [];
  return findWitnesses(source.code, codeAmong(source, new Set([...likely, ...files.keys()])), sought);
}

/** A commit is sometimes dated before its parent. */
const CLOCK_SKEW = 7 * 24 * 60 * 60 * 1000;

function askHistory(
  layer: OpenLayer,
  past: Past,
  head: string,
  suspects: Trail[],
  homes: string[] | undefined,
  cleared: Set<string>,
): { stale: StaleName[]; unproved: Trail[]; settled: Trail[] } {
  const { source } = layer;
  const uncommitted = past.uncommitted(head);
  // A line that was only rewrapped since the last commit is often one that an earlier run has cleared.
  const committed = groupBy(followAcross(past, suspects, uncommitted), (trail) => cleared.has(keyOf(trail)));
  const trails = committed.get(false) ?? [];
  const settled = committed.get(true) ?? [];
  if (trails.length === 0) return { stale: [], unproved: [], settled };
  findWritings(past, trails, head, homes);

  const timeOf = ({ date }: PastCommit): number => Date.parse(date);
  const times = new Map(trails.flatMap(({ writings }) => writings.map((commit) => [commit.hash, timeOf(commit)])));
  const revisions = [...times].sort(([, a], [, b]) => b - a).map(([hash]) => hash);
  const stateOf = new Map(revisions.map((hash, at) => [hash, at + 1]));
  const questions = trails.map(({ name, writings }) => ({
    name,
    states: writings.map(({ hash }) => stateOf.get(hash) ?? 0),
  }));
  const proofs = prove(past, questions, [uncommitted, ...past.stepsBack([head, ...revisions])]);

  const proved = new Set(proofs.map(({ name }) => name));
  const unproved = trails.filter(({ name }) => !proved.has(name));
  const standing = withoutExcuses(layer, proofs);
  if (standing.length === 0) return { stale: [], unproved, settled };
  const oldest = trails
    .flatMap(({ name, writings }) => (proved.has(name) ? writings.map(timeOf) : []))
    .reduce((a, b) => Math.min(a, b));
  const events: Event[] = [
    { states: [head], changes: uncommitted },
    ...past.log([head], { since: new Date(oldest - CLOCK_SKEW) }),
  ];
  return { stale: withFates(past, standing, events, (path) => source.missing([path]).length === 0), unproved, settled };
}

function remember(cache: Cache, before: Learned | undefined, learned: Learned): void {
  if (JSON.stringify(before) === JSON.stringify(learned)) return;
  cache.set("learned", "", [learned, ""]);
  cache.save();
}

/** The subject of a commit is shown and cached, and may hold a secret. */
async function masked(stale: StaleName[]): Promise<StaleName[]> {
  const commits = stale.flatMap(({ removedBy }) => (typeof removedBy === "object" ? removedBy : []));
  if (commits.length === 0) return stale;
  const { findSensitive } = await import("../../secrets/scan.ts");
  const subjects = (await findSensitive(commits.map(({ subject }) => subject).join("\n"))).masked.split("\n");
  for (const [at, commit] of commits.entries()) commit.subject = subjects[at] ?? "";
  return stale;
}
