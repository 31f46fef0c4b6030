import type { Fact } from "../model/fact.ts";
import { dateOf, isDate } from "../model/log.ts";
import type { Graph } from "./graph.ts";

/** Footer values by their key. */
export type Fields = Record<string, string | undefined>;

/** The derived fields that differ from what the logs say. Those of a fact that no log uses stay as they were seeded. */
export function staleFields(graph: Graph, fact: Fact): Fields {
  const { footer } = fact;
  if (!footer || footer.malformed) return {};
  const { logs, firstCreated = -1 } = graph.usage(fact);
  const { tier, faded } = graph.standing(fact);
  const isTrusted = (log: number): boolean => log < graph.layer.logs.length - graph.misdated.length;
  const lastUsed = dateOf(graph.layer.logs[logs.findLast(isTrusted) ?? -1]?.name ?? "");
  const origin = isTrusted(firstCreated) ? graph.layer.logs[firstCreated]?.name : undefined;
  return {
    ...(lastUsed && isDate(lastUsed) && lastUsed !== footer.lastUsed && { last_used: lastUsed }),
    ...(logs.length > 0 && logs.length !== footer.uses && { uses: String(logs.length) }),
    ...(tier && !faded && tier !== footer.tier && { tier }),
    ...(origin && /^[\w.-]+$/.test(origin) && !footer.origin && { origin }),
  };
}
