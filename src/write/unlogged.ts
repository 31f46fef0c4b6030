import { isReworded, usedBy } from "../core/graph/change.ts";
import type { Graph } from "../core/graph/graph.ts";
import { type Fact, hasId, isClosed, isSuperseded } from "../core/model/fact.ts";
import { dateOf, type Log } from "../core/model/log.ts";
import { isRecord } from "./log-text.ts";

/** The layer at the last commit, and before the session's first commit if it has made any. Outside git there is neither. */
export interface EarlierState {
  head?: Graph;
  start?: Graph;
}

export type Unlogged = Record<"created" | "closed" | "reopened" | "reworded" | "superseded", Fact[]>;

/** What the session has changed, and no log says yet. Without git, only new facts can be told. */
export function unlogged(graph: Graph, { head, start }: EarlierState): Unlogged {
  const isDefinition = (fact: Fact): boolean => hasId(fact) && graph.isMain(fact);
  const facts = graph.present.filter(isDefinition);
  const states = [head, start].flatMap((state) =>
    state && head ? { state, isLogged: loggedSince(graph, state, head) } : [],
  );

  const lastDate = dateOf(graph.layer.logs.findLast((log) => !isRecord(log))?.name ?? "") ?? "";
  // A fact that `add` wrote and no log has named is new even if the layer's first commit holds it.
  const looksNew = (fact: Fact): boolean =>
    graph.usage(fact).logs.every((at) => isRecord(graph.layer.logs[at] as Log)) &&
    (fact.footer?.created ?? "") >= lastDate &&
    (!head || fact.footer?.uses === 0);
  const created = facts.filter(
    (fact) =>
      graph.usage(fact).firstCreated === undefined &&
      (states.some(({ state }) => !state.get(fact.id)) || looksNew(fact)),
  );

  const became = (label: string, among: Fact[], test: (fact: Fact) => boolean): Fact[] =>
    among.filter(test).filter(
      (fact) =>
        (created.includes(fact) && !states.some(({ isLogged }) => isLogged(label, fact))) ||
        states.some(({ state, isLogged }) => {
          const before = state.get(fact.id);
          return !(before && test(before)) && !isLogged(label, fact);
        }),
    );
  const changed = (label: string, test: (fact: Fact, before: Fact) => boolean): Fact[] =>
    facts.filter((fact) =>
      states.some(({ state, isLogged }) => {
        const before = state.get(fact.id);
        return before && test(fact, before) && !isLogged(label, fact);
      }),
    );
  // A superseded fact may have gone to the archive already. Naming it there does not bring it back.
  const archived = graph.archived.filter((fact) => isDefinition(fact) && head?.get(fact.id));
  const isOpen = (fact: Fact): boolean => fact.box !== undefined && !isClosed(fact);
  // A thread may turn twice between two commits, and then only the logs show that its last entry is out of date.
  const lastTurn = new Map(
    graph.layer.logs
      .filter(({ name }) => head && !head.logNamed(name))
      .flatMap(({ declarations }) => declarations.filter(({ label }) => label === "closed" || label === "reopened"))
      .map(({ id, label }) => [graph.get(id), label]),
  );
  const orUndoing = (label: string, test: (fact: Fact) => boolean, known: Fact[]): Fact[] =>
    facts.filter((fact) => known.includes(fact) || (test(fact) && lastTurn.get(fact) === label));
  return {
    created,
    closed: orUndoing("reopened", isClosed, became("closed", facts, isClosed)),
    superseded: became("superseded", [...facts, ...archived], isSuperseded),
    reopened: orUndoing(
      "closed",
      isOpen,
      changed("reopened", (fact, before) => isOpen(fact) && isClosed(before)),
    ),
    reworded: changed(
      "reworded",
      (fact, before) =>
        fact.place === "live" &&
        isClosed(fact) === isClosed(before) &&
        !isSuperseded(fact) &&
        isReworded(graph, { fact, before: [before] }),
    ),
  };
}

/** Whether the logs that a state lacks account for a change to a fact. */
function loggedSince(graph: Graph, state: Graph, head: Graph): (label: string, fact: Fact) => boolean {
  const logs = graph.layer.logs.filter((log) => !state.logNamed(log.name) && !isRecord(log));
  const entries = new Set(
    logs.flatMap(({ declarations }) =>
      declarations.map(({ id, label }) => `${label.split(/\W/)[0]} ${graph.get(id)?.id}`),
    ),
  );
  const used = usedBy(graph, logs);
  // A merge brought these logs in, with the changes that they speak of, under whatever label.
  const usedByOthers = usedBy(
    graph,
    logs.filter(({ name }) => head.logNamed(name)),
  );
  return (label, fact) => entries.has(`${label} ${fact.id}`) || (label === "reworded" ? used : usedByOthers).has(fact);
}
