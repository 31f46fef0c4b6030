import { join, posix } from "node:path";
import { type Past, pastOf } from "../../host/past.ts";
import { type Stamps, stampsOf } from "../../host/stamps.ts";
import type { Cache } from "../../load/host/cache.ts";
import type { OpenLayer } from "../../load/open-layer.ts";
import type { CodeFile } from "../../model/code.ts";
import { MemlintError } from "../../model/errors.ts";
import { groupBy } from "../../model/lists.ts";
import type { NameCheck, NameInFile } from "../../model/name.ts";
import type { FileSource } from "../../model/source.ts";
import { maskSubjects } from "../subjects.ts";
import { askHistory, keyOf, type Proved } from "./ask-history.ts";
import { canDefine, isCode, isTestFile } from "./definitions.ts";
import { unresolvedAmong } from "./paths.ts";
import { findWitnesses } from "./presence.ts";
import { homesOf, trailsOf } from "./writings.ts";

/** What earlier runs have learned. */
interface Learned {
  /** The mentions of names that were not there when they were written, such as examples. That can never change. */
  cleared: string[];
  /** For each symbol and script, a file that has it, and that file's version. */
  witnesses: [name: string, path: string, version: string | undefined][];
  proved?: Proved;
  /** The symbols and scripts that are gone, and the version of each file that was searched for them. */
  absent?: { names: string[]; versions: Record<string, string | undefined> };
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
  let byKind: Map<boolean, string[]> | undefined;
  const codeOfKind = (isMain: boolean) => (): string[] => {
    byKind ??= groupBy(
      [...files.keys()].filter((path) => isCode(path) && !source.files.has(path)),
      (path) => canDefine(path) && !isTestFile(path),
    );
    return byKind.get(isMain) ?? [];
  };
  const [mainCode, otherCode] = [codeOfKind(true), codeOfKind(false)];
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
  const witnesses = new Map([...kept, ...newWitnesses(source, files, sought, learned, mainCode)]);
  await gathered;
  const suspects = open.filter(({ name }) => name.kind === "path" || !witnesses.has(name.text));

  const head = suspects.length > 0 ? (firstHead ?? headOf(past)) : undefined;
  if (head === "unknown") return { check: withoutGit(layer, names) };
  // Before the first commit nothing can have gone.
  if (!head && suspects.length > 0) return { check: { stale: [] } };
  const answer =
    head && (await askHistory(layer, past, head.hash, suspects, { homes, cleared, proved: learned?.proved }));
  const { stale: lost = [], unproved: doubted = [], settled = [], proved } = answer ?? {};

  // Tests and settings are often most of a project. They keep a name alive too, which matters only where history has not cleared it.
  const isIncomplete = head?.isShallow || past.isPartial();
  const uncleared = [...lost, ...(isIncomplete ? doubted.map(({ name }) => name) : [])].filter(
    ({ kind }) => kind !== "path",
  );
  for (const [name, path] of newWitnesses(source, files, uncleared, learned, otherCode)) witnesses.set(name, path);
  const isGone = ({ kind, text }: NameInFile): boolean => kind === "path" || !witnesses.has(text);
  const [stale, unproved] = [lost.filter(isGone), doubted.filter(({ name }) => isGone(name))];
  await maskSubjects(lost.flatMap(({ removedBy }) => (typeof removedBy === "object" ? removedBy : [])));

  const isCutOff =
    head?.isShallow && unproved.some(({ writings }) => writings.some(({ parents }) => parents.length === 0));
  const isPartial = past.isPartial() && suspects.some(({ name }) => isGone(name));
  const missingHistory = isPartial ? "partial" : isCutOff ? "shallow" : undefined;
  for (const trail of missingHistory ? [] : unproved) if (trail.writings.length > 0) cleared.add(keys.get(trail) ?? "");
  for (const trail of settled) cleared.add(keys.get(trail) ?? "");
  const absent = [...new Set(stale.flatMap(({ kind, text }) => (kind === "path" ? [] : text)))];
  const code = absent.length > 0 ? [...mainCode(), ...otherCode()] : undefined;
  remember(cache, learned, {
    cleared: [...new Set([...keys.values(), ...settled.map(keyOf)])].filter((key) => cleared.has(key)),
    witnesses: [...witnesses].map(([name, path]) => [name, path, files.get(path)?.version]),
    proved: isIncomplete ? undefined : proved,
    absent: code && {
      names: absent,
      versions: Object.fromEntries(code.map((path) => [path, files.get(path)?.version])),
    },
  });

  // A symbol that is gone may come back in any file.
  const watched = code ?? new Set(witnesses.values());
  const ofHead = head
    ? [head.shallowFile, join(repository.gitDir, "HEAD"), join(repository.gitDir, "logs", "HEAD")]
    : [];
  return {
    check: { stale, missingHistory },
    stamps: stampsOf(root, [...ofHead, ...watched], since),
  };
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

/** Searches the code, first where each name was last seen. A name that was gone can be back only in a changed file. */
function newWitnesses(
  source: FileSource,
  files: Map<string, CodeFile>,
  sought: NameInFile[],
  learned: Learned | undefined,
  among: () => string[],
): Map<string, string> {
  if (sought.length === 0) return new Map();
  const texts = new Set(sought.map(({ text }) => text));
  const likely = new Set(learned?.witnesses.flatMap(([name, path]) => (texts.has(name) ? path : [])));
  const code = [...new Set([...among().filter((path) => likely.has(path)), ...among()])];
  const { names = [], versions = {} } = learned?.absent ?? {};
  const gone = new Set(names);
  const hasChanged = (path: string): boolean => !versions[path] || versions[path] !== files.get(path)?.version;
  const search = (paths: string[], wasGone: boolean): Map<string, string> =>
    findWitnesses(
      source.code,
      paths,
      sought.filter(({ text }) => gone.has(text) === wasGone),
    );
  return new Map([...search(code, false), ...search(gone.size > 0 ? code.filter(hasChanged) : [], true)]);
}

function remember(cache: Cache, before: Learned | undefined, learned: Learned): void {
  if (JSON.stringify(before) === JSON.stringify(learned)) return;
  cache.set("learned", "", [learned, ""]);
  cache.save();
}
