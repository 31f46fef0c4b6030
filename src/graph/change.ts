import { type Fact, hasId } from "../model/fact.ts";
import { sameText } from "../model/link-target.ts";
import type { Log } from "../model/log.ts";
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
    state?.layer.facts.filter((fact) => changed.has(fact.file) && hasId(fact) && state.get(fact.id) === fact) ?? [];
  const logsOf = (state: Graph | undefined): Log[] => state?.layer.logs.filter(({ file }) => changed.has(file)) ?? [];
  return {
    files,
    logs: logsOf(graph),
    oldLogs: logsOf(first).filter(({ name }) => parents.every((parent) => parent.logNamed(name))),
    facts: factsOf(graph).map((fact) => ({ fact, before: parents.flatMap((parent) => parent.get(fact.id) ?? []) })),
    deleted: factsOf(first).filter(({ id }) => !graph.get(id) && parents.every((parent) => parent.get(id))),
  };
}

/** Its text differs from what it was in every parent, by more than wrapping and the spelling of links. */
export function isReworded({ fact, before }: Change["facts"][number]): boolean {
  return before.length > 0 && before.every((old) => !sameText(old, fact));
}

export function usedBy(graph: Graph, logs: Log[]): Set<Fact> {
  const ids = logs.flatMap(({ mentions, declarations }) => [...mentions, ...declarations.map(({ id }) => id)]);
  return new Set(ids.flatMap((id) => graph.get(id) ?? []));
}
