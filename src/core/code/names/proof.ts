import type { FileChange, Past } from "../../host/past.ts";
import { groupBy } from "../../model/lists.ts";
import type { NameInFile } from "../../model/name.ts";
import { isForeign } from "../../model/notes.ts";
import { canDefine, isForTests, isTestFile, LARGEST_CODE, readerOf, runnerOf } from "./definitions.ts";
import { pathIndex } from "./paths.ts";

/** A name, and the earlier states of the project in which to look for it. State 0 is one step back. */
export interface Question {
  name: NameInFile;
  states: number[];
}

/** The name was there. */
export interface Proof {
  name: NameInFile;
  /** The paths that it stood for, or the files that defined it. */
  paths: string[];
  isPath: boolean;
}

/** A file as it was in the states from `first` to `last`. */
interface Version {
  path: string;
  blob: string;
  first: number;
  last: number;
}

/**
 * Finds which of the names were there in an earlier state, in a file that has changed since. Each step leads one state
 * further back. With `isOneChange`, a file that still has the name after the step is passed over.
 */
export function prove(past: Past, questions: Question[], steps: FileChange[][], isOneChange = false): Proof[] {
  const versions = versionsOf(steps);
  const kept = new Set(steps[0]?.flatMap(({ path, after }) => (after ? path : [])));
  const removed = versions.filter(({ path }) => !kept.has(path));
  const names = removed.length > 0 ? questions.map(({ name }) => name).filter(({ kind }) => kind === "path") : [];
  const hitsOf = pathIndex(names, removed, ({ path }) => path);
  const definers = findDefiners(past, questions, versions, isOneChange ? steps[0] : []);
  return questions.flatMap(({ name, states }): Proof[] => {
    const wasThere = ({ first, last }: Version): boolean => states.some((state) => first <= state && state <= last);
    const isPath = name.kind === "path";
    const readings = isPath
      ? hitsOf(name)
      : [(definers.get(name.text) ?? []).map((item) => ({ path: item.path, item }))];
    const hits = readings.map((all) => all.filter(({ item }) => wasThere(item))).find(({ length }) => length > 0);
    return hits ? [{ name, paths: [...new Set(hits.map(({ path }) => path))], isPath }] : [];
  });
}

function versionsOf(steps: FileChange[][]): Version[] {
  const versions: Version[] = [];
  const latest = new Map<string, Version>();
  for (const [state, changes] of steps.entries()) {
    for (const { path, before } of changes) {
      const newer = latest.get(path);
      if (newer) newer.last = Math.min(newer.last, state - 1);
      if (!before) continue;
      const version = { path, blob: before, first: state, last: steps.length };
      latest.set(path, version);
      versions.push(version);
    }
  }
  return versions;
}

function findDefiners(
  past: Past,
  questions: Question[],
  versions: Version[],
  changes: FileChange[] = [],
): Map<string, Version[]> {
  const askedAt = (some: Question[]): number[] => [...new Set(some.flatMap(({ states }) => states))];
  const symbols = questions.filter(({ name }) => name.kind === "symbol");
  const ofTests = symbols.filter(({ name }) => isForTests(name));
  const scripts = questions.filter(({ name }) => name.kind === "script");
  const [forSymbols, forTests, forScripts] = [askedAt(symbols), askedAt(ofTests), askedAt(scripts)];
  if (forSymbols.length + forScripts.length === 0) return new Map();
  const needed = versions.filter(({ path, first, last }) => {
    const isHeld = (state: number): boolean => first <= state && state <= last;
    const isAsked =
      (isTestFile(path) ? forTests : forSymbols).some(isHeld) || (forScripts.some(isHeld) && runnerOf(path));
    return isAsked && canDefine(path) && !isForeign(path);
  });
  const byBlob = groupBy(needed, ({ blob }) => blob);
  const reader = readerOf(questions.map(({ name }) => name));
  const paths = new Set(needed.map(({ path }) => path));
  const newer = groupBy(
    changes.filter(({ path }) => paths.has(path)),
    ({ after }) => after ?? "",
  );
  newer.delete("");
  const defined: [string, Version][] = [];
  const kept = new Set<string>();
  for (const [blob, content] of past.contents([...byBlob.keys(), ...newer.keys()], LARGEST_CODE)) {
    for (const version of byBlob.get(blob) ?? [])
      for (const name of reader.defined(version.path, content)) defined.push([name, version]);
    for (const { path } of newer.get(blob) ?? []) for (const name of reader.present(path, content)) kept.add(name);
  }
  const found = defined.filter(([text, { path }]) => !kept.has(text) && (!isTestFile(path) || isForTests({ text })));
  return new Map([...groupBy(found, ([name]) => name)].map(([name, own]) => [name, own.map(([, version]) => version)]));
}
