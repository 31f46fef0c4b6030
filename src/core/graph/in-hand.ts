import { type Fact, isOpenThread } from "../model/fact.ts";
import type { Graph } from "./graph.ts";

const MOST = 3;

/** The open threads that were used or added last, newest first. Gates are for people, so they are left out. */
export function workInHand(graph: Graph): Fact[] {
  const ageOf = (fact: Fact): number => graph.age(fact) ?? graph.layer.logs.length;
  // Of two that are equally recent, the piece of work is nearer to hand than the gap that it serves.
  return graph.present
    .filter((fact) => isOpenThread(fact) && !fact.gate)
    .reverse()
    .sort((a, b) => ageOf(a) - ageOf(b) || Number(a.kind === "gap") - Number(b.kind === "gap"))
    .slice(0, MOST);
}
