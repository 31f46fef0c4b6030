import type { Graph } from "../core/graph/graph.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import type { DroppedGuard } from "../core/model/outside.ts";

/** The guards that a change drops. In a merge, one that either side had already dropped is not this change's doing. */
export async function findDroppedGuards({ graph, source }: OpenLayer, parents: Graph[]): Promise<DroppedGuard[]> {
  if (parents.includes(graph)) return [];
  const { droppedGuards } = await import("../core/code/dropped-guards.ts");
  const [first = [], ...others] = parents.map((parent) => droppedGuards(parent, graph, source));
  return first.filter(({ fact }) => others.every((all) => all.some((other) => other.fact.title === fact.title)));
}
