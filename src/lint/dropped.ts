import type { Config } from "../core/config/config.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import { CONFIG } from "../core/model/layout.ts";
import type { DroppedGuard } from "../core/model/outside.ts";
import type { Parent } from "./old-findings.ts";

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

/** A change cannot hide the guards that it drops by also switching off the rule that reports them. That counts from the next. */
export function withDroppedGuardsReported(config: Config, parents: Parent[]): Config {
  const rule = "dropped-guard";
  if (config.rules?.[rule] !== "off" || parents.some(({ ownRules }) => ownRules?.[rule] === "off")) return config;
  return { ...config, rules: { ...config.rules, [rule]: parents[0]?.ownRules?.[rule] ?? "warning" } };
}
