import type { Graph } from "../core/graph/graph.ts";
import { reach } from "../core/graph/reach.ts";
import { MemlintError } from "../core/model/errors.ts";
import { type Fact, isInForce, isVoid, verifyCommand } from "../core/model/fact.ts";
import { normalId } from "../core/model/id.ts";
import { didYouMean } from "../core/model/suggest.ts";
import { checksIn, type ItemResult, type LoopEvent, neverStarted } from "./model.ts";
import type { Plan } from "./plan.ts";

/** A fact with an acceptance command. */
export interface Item {
  fact: Fact;
  command: string;
}

export interface Selection {
  items: Item[];
  goal: string;
}

/** The named facts and all that serve them, or with no ids every live one. */
export function selectItems(graph: Graph, ids: readonly string[]): Selection {
  const named = ids.map((id) => factFor(graph, id));
  const itemsUnder = (fact: Fact): Item[] => {
    const below = reach([fact], (each) => graph.linksTo(each).map(({ from }) => from));
    const items = itemsOf([fact, ...[...below.keys()].filter(isInForce)]);
    if (items.length > 0) return items;
    throw new MemlintError(`Neither ${fact.id} nor anything that serves it has a command. ${howToAdd}`);
  };
  const items = itemsOf(
    named.length > 0 ? named.flatMap(itemsUnder).map(({ fact }) => fact) : graph.present.filter(isInForce),
  );
  if (items.length === 0) throw new MemlintError(`No live item has a command. ${howToAdd}`);

  const verified = [...named, ...items.map(({ fact }) => fact)];
  const above = reach(verified, (fact) => graph.linksFrom(fact).map(({ to }) => to));
  const goal = [...new Set([...verified, ...above.keys()])].map(({ id, text }) => `${id}: ${text.trim()}`).join("\n\n");
  return { items, goal };
}

const howToAdd = "Give it a sub-bullet such as: - verify: `npm test -- outage`";

function factFor(graph: Graph, id: string): Fact {
  const fact = graph.get(normalId(id));
  if (!fact) throw new MemlintError(`There is no item ${id}.${didYouMean(graph.suggest(id))}`);
  if (isVoid(fact)) {
    const heir = didYouMean(graph.successors(fact)[0]?.id);
    throw new MemlintError(`${fact.id} was ${fact.dropped ? "dropped" : "superseded"}, so it claims nothing.${heir}`);
  }
  return fact;
}

function itemsOf(facts: Fact[]): Item[] {
  return [...new Set(facts)].flatMap((fact) => {
    const command = verifyCommand(fact);
    // The reader masks secrets and personal data, and what is left of the command would do something else.
    if (command?.includes("•")) {
      throw new MemlintError(
        `${fact.file}:${fact.line}: the command of ${fact.id} holds a secret or personal data. Put that in an environment variable.`,
      );
    }
    return command === undefined ? [] : { fact, command };
  });
}

/** What the user's own tree showed of an item. A repair counts for nothing until it is applied. */
export function resultOf({ fact, command }: Item, plan: Plan, base: readonly LoopEvent[]): ItemResult {
  const own = checksIn(base).filter((event) => event.phase === "reproduction" && event.command === command);
  const failure = own.find(({ passed }) => !passed);
  const about = { id: fact.id, file: fact.file, line: fact.line, command };
  if (failure) {
    const result = own.some(({ passed }) => passed) ? "flaky" : neverStarted(failure) ? "could-not-run" : "failed";
    return { ...about, result, log: failure.log };
  }
  const shared = base.filter((event) => event.kind !== "check" || event.phase !== "reproduction");
  const held = plan.holdout === undefined || shared.some(({ kind }) => kind === "holdout");
  const proven = own.length === plan.k && held && shared.every(({ passed }) => passed);
  return { ...about, result: proven ? "passed" : "unproven", log: own.at(-1)?.log ?? null };
}
