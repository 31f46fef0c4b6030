import type { Graph } from "../core/graph/graph.ts";
import { reach } from "../core/graph/reach.ts";
import { MemlintError } from "../core/model/errors.ts";
import { claimsOf, type Fact, isDesign, isInForce, isVoid, verifyCommand } from "../core/model/fact.ts";
import { normalId } from "../core/model/id.ts";
import { didYouMean } from "../core/model/suggest.ts";
import { checksIn, type ItemResult, type LoopEvent, reachedNoTest } from "./model.ts";
import type { RunPlan } from "./plan.ts";

/** A fact with an acceptance command. */
export interface AcceptanceItem {
  fact: Fact;
  /** All of its `verify:` lines as one command. */
  command: string;
  /** The same lines, each a check of its own, so that one which runs no test cannot hide behind another. */
  steps: string[];
  /** Why the command cannot be run. */
  obstacle?: string;
}

/** The named facts and all that serve them, or with no ids every live one. */
export function selectItems(graph: Graph, ids: readonly string[]): AcceptanceItem[] {
  const factsUnder = (id: string): Fact[] => {
    const fact = factFor(graph, id);
    const facts = [fact, ...serving(graph, [fact])];
    if (facts.some(verifyCommand)) return facts;
    throw new MemlintError(`Neither ${fact.id} nor anything that serves it has a command. ${howToAdd}`);
  };
  const items = itemsOf(ids.length > 0 ? ids.flatMap(factsUnder) : graph.present.filter(isInForce));
  if (items.length === 0) throw new MemlintError(`No live item has a command. ${howToAdd}`);
  if (items.every(({ obstacle }) => obstacle)) throw new MemlintError(obstacleOf(items) as string);
  return items;
}

/** The first command that cannot be run, as a sentence. */
export function obstacleOf(items: AcceptanceItem[]): string | undefined {
  const { fact, obstacle } = items.find((item) => item.obstacle) ?? {};
  return fact && `${fact.file}:${fact.line}: ${fact.id} could not run: ${obstacle}.`;
}

/** What a hook should know of the memory: what is wanted and why, what has been decided, and what must stay true. */
export function goalOf(graph: Graph, ids: readonly string[], items: AcceptanceItem[]): string {
  const verified = [...ids.map((id) => factFor(graph, id)), ...items.map(({ fact }) => fact)];
  const served = [...reach(verified, (fact) => graph.linksFrom(fact).map(({ to }) => to)).keys()];
  const decisions = serving(graph, [...verified, ...served.filter(({ kind }) => kind === "gap")]).filter(isDesign);
  const invariants = graph.present.filter(
    (fact) => isInForce(fact) && (fact.kind === "invariant" || claimsOf(fact, "forbid").length > 0),
  );
  const facts = new Set([...verified, ...served, ...decisions, ...invariants]);
  return [...facts].map(({ id, text }) => `${id}: ${text.trim()}`).join("\n\n");
}

/** All that is in force and serves one of the facts, directly or not. */
function serving(graph: Graph, facts: Fact[]): Fact[] {
  return [...reach(facts, (fact) => graph.linksTo(fact).map(({ from }) => from)).keys()].filter(isInForce);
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

function itemsOf(facts: Fact[]): AcceptanceItem[] {
  return [...new Set(facts)].flatMap((fact) => {
    const command = verifyCommand(fact);
    if (command === undefined) return [];
    const steps = [...new Set(claimsOf(fact, "verify").map((claim) => claim.command))];
    // The reader masks secrets and personal data, and what is left of the command would do something else.
    const obstacle = "its command holds a secret or personal data. Put that in an environment variable";
    return command.includes("•") ? { fact, command, steps, obstacle } : { fact, command, steps };
  });
}

/** What the user's own tree showed of an item. A repair counts for nothing until it is applied. */
export function itemResult(
  { fact, command, steps, obstacle }: AcceptanceItem,
  plan: RunPlan,
  base: readonly LoopEvent[],
): ItemResult {
  const own = checksIn(base).filter((event) => event.phase === "reproduction" && steps.includes(event.command));
  const failure = own.find(({ passed }) => !passed);
  const about = { id: fact.id, file: fact.file, line: fact.line, command };
  if (obstacle) return { ...about, result: "could-not-run", reason: obstacle, log: null };
  if (failure) {
    const { log, diagnosis } = failure;
    if (own.some((event) => event.passed && event.command === failure.command))
      return { ...about, result: "flaky", log };
    if (reachedNoTest(failure)) return { ...about, result: "could-not-run", reason: diagnosis?.unrunnable, log };
    return { ...about, result: "failed", log };
  }
  const shared = base.filter((event) => event.kind !== "check" || event.phase !== "reproduction");
  const held = plan.holdout === undefined || shared.some(({ kind }) => kind === "holdout");
  const proven = own.length === plan.k * steps.length && held && shared.every(({ passed }) => passed);
  return { ...about, result: proven ? "passed" : "unproven", log: own.at(-1)?.log ?? null };
}
