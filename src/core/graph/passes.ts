import { type Fact, isClosed } from "../model/fact.ts";
import type { Graph } from "./graph.ts";

/**
 * The graph in which a recorded pass of an open item counts only if it was made on this code. A closed item keeps its
 * record. `hash` is called at most once, and only if there is such a pass. Outside git it gives nothing, and all count.
 */
export function onCode(graph: Graph, hash: () => string | undefined): Graph {
  let known: { code: string | undefined } | undefined;
  const verificationOf = (fact: Fact): ReturnType<Graph["verificationOf"]> => {
    const recorded = graph.verificationOf(fact);
    if (recorded !== "verified" || isClosed(fact)) return recorded;
    known ??= { code: hash() };
    return known.code === undefined || known.code === graph.usage(fact).lastCheck?.code ? "verified" : "unverified";
  };
  return Object.assign(Object.create(graph), { verificationOf });
}
