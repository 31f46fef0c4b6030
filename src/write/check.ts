import type { Rule } from "../../rules/rule.ts";
import type { Graph } from "../core/graph/graph.ts";
import { sameText } from "../core/model/copies.ts";
import { refusal } from "../core/model/errors.ts";
import { hasId } from "../core/model/fact.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import { groupBy } from "../core/model/lists.ts";
import { NOTHING_OUTSIDE } from "../core/model/outside.ts";
import { where } from "../core/model/position.ts";
import { plural } from "../core/model/words.ts";
import { alreadyThere } from "../lint/already-there.ts";
import { selectRules } from "../lint/catalog.ts";
import { runRules } from "../lint/engine.ts";

/** The findings of some rules at their default severity: turning a rule down does not make an edit safe. */
export function findingsOf(graph: Graph, rules: Rule[]): Diagnosis[] {
  return runRules({ graph, outside: NOTHING_OUTSIDE }, {}, rules);
}

function errorsOf(graph: Graph, levels: Rule["stopsEdits"][]): Diagnosis[] {
  const rules = selectRules().filter(({ stopsEdits }) => levels.includes(stopsEdits));
  return findingsOf(graph, rules).filter(({ severity }) => severity === "error");
}

export function isSound(graph: Graph): boolean {
  return errorsOf(graph, ["all", "moves"]).length === 0;
}

/** An edit that moves text needs every file to be sound. One that only adds needs to see every id. */
export function requireSound(graph: Graph, edit: "moves" | "adds"): void {
  const errors = errorsOf(graph, edit === "moves" ? ["all", "moves"] : ["all"]);
  const [first] = errors;
  if (!first) return;
  const others = errors.length > 1 ? ` \`memlint lint\` shows ${plural(errors.length - 1, "more error")} like it.` : "";
  throw refusal(`Memory cannot be edited safely until this is mended: ${where(first)}: ${first.message}${others}`);
}

/** Refuses an edit unless the layer after it holds every fact word for word, and has no new error that stops edits. */
export function requireNothingLost(before: Graph, after: Graph, reworded: Set<string>): void {
  const fail = (reason: string): never => {
    throw refusal(`This edit would ${reason} Nothing was written.`);
  };
  const kept = groupBy(after.layer.facts, (fact) => (hasId(fact) ? fact.id : fact.text));
  for (const fact of before.layer.facts) {
    if (!hasId(fact) && (reworded.has(fact.id) || reworded.has(fact.text))) continue;
    const copies =
      kept.get(hasId(fact) ? fact.id : fact.text) ?? fail(`lose the fact at ${where(fact)}. Make it by hand.`);
    if (!reworded.has(fact.id) && !copies.some((copy) => sameText(copy, fact))) {
      fail(
        `change the text of the fact at ${where(fact)}, because of how the Markdown around it is laid out. Make it by hand.`,
      );
    }
  }
  const levels: Rule["stopsEdits"][] = ["all", "moves", "if-caused"];
  const errors = errorsOf(after, levels);
  const old = alreadyThere(errors, errors.length > 0 ? errorsOf(before, levels) : []);
  for (const error of errors) if (!old.has(error)) fail(`cause an error (${error.rule}): ${error.message}`);
}
