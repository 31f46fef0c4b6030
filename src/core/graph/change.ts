import { type Fact, hasId } from "../model/fact.ts";
import type { Log } from "../model/log.ts";
import { isRecordFile } from "../model/records.ts";
import type { Graph } from "./graph.ts";

/** What differs from every parent. */
export interface Change {
  /** Paths relative to the root. */
  files: string[];
  /** New and changed logs. */
  logs: Log[];
  /** Changed and deleted logs, as they were. */
  oldLogs: Log[];
  /** The facts of changed files, each with what it was in the parents that had it. */
  facts: { fact: Fact; before: Fact[] }[];
  deleted: Fact[];
}

export function changeBetween(parents: Graph[], graph: Graph, files: string[]): Change {
  const changed = new Set(files);
  const [first] = parents;
  const factsOf = (state: Graph | undefined): Fact[] =>
    state?.layer.facts.filter((fact) => changed.has(fact.file) && hasId(fact) && state.isMain(fact)) ?? [];
  const logsOf = (state: Graph | undefined): Log[] => state?.layer.logs.filter(({ file }) => changed.has(file)) ?? [];
  return {
    files,
    logs: logsOf(graph),
    oldLogs: logsOf(first).filter(({ name }) => parents.every((parent) => parent.logNamed(name))),
    facts: factsOf(graph).map((fact) => ({ fact, before: parents.flatMap((parent) => parent.get(fact.id) ?? []) })),
    // A record with a file of its own may be renumbered or deleted like any document.
    deleted: factsOf(first)
      .filter((fact) => !isRecordFile(fact))
      .filter(({ id }) => !graph.get(id) && parents.every((parent) => parent.get(id))),
  };
}

/** Its words, without markup or link targets. A superseded id reads as its successor, so retargeting is no rewording. */
export function comparableWords(graph: Graph, { text, maskDigest }: Fact): string[] {
  const words = text.replace(/\]\([^()]*\)|[*\\`]|\b_+|_+\b/g, "").split(/[\s.,;:()[\]|]+/);
  return [...words, maskDigest ?? ""]
    .filter((word) => !/^[-+>]*$/.test(word))
    .map((word) => {
      const named = graph.get(word);
      return (named && graph.heirOf(named)?.id) ?? word;
    });
}

/** It says something other than it did in every parent. */
export function isReworded(graph: Graph, { fact, before }: Change["facts"][number]): boolean {
  const differs = (old: Fact): boolean =>
    (old.text !== fact.text || old.maskDigest !== fact.maskDigest) &&
    comparableWords(graph, old).join(" ") !== comparableWords(graph, fact).join(" ");
  return before.length > 0 && before.every(differs);
}

export function usedBy(graph: Graph, logs: Log[]): Set<Fact> {
  const ids = logs.flatMap(({ mentions, declarations }) => [...mentions, ...declarations.map(({ id }) => id)]);
  return new Set(ids.flatMap((id) => graph.get(id) ?? []));
}
