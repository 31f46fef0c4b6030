import forbiddenCode from "../../rules/altitude/forbidden-code.ts";
import requiredCode from "../../rules/altitude/required-code.ts";
import type { Config } from "../core/config/config.ts";
import { guardsOf, patternOf } from "../core/graph/guards.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import { globMatcher } from "../core/model/globs.ts";
import { BASELINE, CONFIG } from "../core/model/layout.ts";
import { withoutMasks } from "../core/model/masks.ts";
import type { DroppedGuard, Outside } from "../core/model/outside.ts";
import { topOf, where } from "../core/model/position.ts";
import { acceptedByBaseline } from "./accepted.ts";
import { runRules } from "./engine.ts";
import { markOldFindings, type Parent } from "./old-findings.ts";

/** The guards that a change drops. In a merge, one that either side had already dropped is not this change's doing. */
export async function findDroppedGuards(
  { graph, source }: OpenLayer,
  config: Config,
  parents: Parent[],
): Promise<DroppedGuard[]> {
  if (parents.some((parent) => parent.graph === graph && !parent.differences.has(CONFIG))) return [];
  const { droppedGuards, loweredRules } = await import("../core/code/dropped-guards.ts");
  const [first = [], ...others] = parents.map((parent) => [
    ...loweredRules(parent.graph, parent.ownRules, config.rules),
    ...droppedGuards(parent.graph, graph, source),
  ]);
  return first.filter(({ fact }) => others.every((all) => all.some((other) => other.fact.title === fact.title)));
}

/** The claims of the parents that a change breaks anew, while it adds those violations to the baseline. */
export async function findExcusedGuards(
  layer: OpenLayer,
  outside: Outside,
  config: Config,
  parents: Parent[],
): Promise<DroppedGuard[]> {
  if (!parents[0] || !parents.every(({ differences }) => differences.has(BASELINE))) return [];
  const rules = { forbid: forbiddenCode, require: requiredCode };
  const found = runRules({ graph: layer.graph, outside }, config, Object.values(rules));
  const accepted = await acceptedByBaseline(layer, await markOldFindings(found, layer, parents, Object.values(rules)));
  return guardsOf(parents[0].graph).flatMap(({ fact, claim }) => {
    // A claim that grows to more files may start with what those hold.
    const covers = claim.kind === "forbid" ? globMatcher(claim.globs) : () => true;
    const excused = [...accepted].find(
      ({ preexisting, rule, identity, file }) =>
        !preexisting &&
        rule === rules[claim.kind].name &&
        identity.endsWith(` ${withoutMasks(claim.pattern)}`) &&
        covers(file),
    );
    if (!excused) return [];
    const what = `The baseline now accepts a new violation of ${claim.kind}: ${patternOf(claim)}, at ${where(excused)}.`;
    return { fact, at: topOf(BASELINE), what };
  });
}

/** A change cannot hide the guards that it drops by also switching off the rule that reports them. That counts from the next. */
export function withDroppedGuardsReported(config: Config, parents: Parent[]): Config {
  const rule = "dropped-guard";
  if (config.rules?.[rule] !== "off" || parents.some(({ ownRules }) => ownRules?.[rule] === "off")) return config;
  return { ...config, rules: { ...config.rules, [rule]: parents[0]?.ownRules?.[rule] ?? "warning" } };
}
