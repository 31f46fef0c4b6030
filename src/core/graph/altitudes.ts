import type { Altitude } from "../model/fact.ts";
import { type Fact, isInForce } from "../model/fact.ts";
import type { Graph } from "./graph.ts";
import type { Link } from "./links.ts";
import { cycles } from "./reach.ts";

const HEIGHTS: Record<Altitude, number> = { implementation: 1, design: 2, blueprint: 3, vision: 4 };

/** 0 for a fact with no altitude. */
export function heightOf(graph: Graph, fact: Fact): number {
  const altitude = graph.altitudeOf(fact);
  return altitude ? HEIGHTS[altitude] : 0;
}

export function pointsDown(graph: Graph, { from, to, via }: Link): boolean {
  const below = heightOf(graph, to);
  return !via && below > 0 && below < heightOf(graph, from);
}

/** A link that points down is a fault of its own, so it is no part of a cycle. */
export function traceCycles(graph: Graph): Fact[][] {
  const next = (fact: Fact): Fact[] =>
    isInForce(fact)
      ? graph
          .linksFrom(fact)
          .filter((link) => !link.via && !pointsDown(graph, link))
          .map(({ to }) => to)
      : [];
  return cycles(
    graph.present.filter((fact) => graph.linksFrom(fact).length > 0),
    next,
  );
}
