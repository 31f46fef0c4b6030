/** The one walk of a trace. `memlint trace` and the page's script both run it, so it knows nothing of what an item is. */

import { isAtOrBelow } from "../core/model/paths.ts";

/** How the lower of two items relates to the higher. */
export type Relation = "serves" | "uses" | "implements" | "formalized-by" | "superseded-by" | "named-by";

export interface TraceStep<Item> {
  type: Relation;
  to: Item;
  /** It leads no further, and is listed wherever it is met: a log, a file, a commit or a broken link. */
  leaf?: true;
  /** It is taken only from the item that was asked about. */
  direct?: true;
}

export interface Visit<Item> extends TraceStep<Item> {
  from: Item;
  depth: number;
}

/** Depth first, each item once, with a stack of its own so that a long chain cannot overflow the call stack. */
export function walk<Item>(start: Item, stepsFrom: (item: Item) => TraceStep<Item>[]): Visit<Item>[] {
  const visits: Visit<Item>[] = [];
  const stack: Visit<Item>[] = [];
  const seen = new Set<Item>();
  const enter = (from: Item, depth: number): void => {
    seen.add(from);
    for (const step of stepsFrom(from).toReversed())
      if (depth === 1 || !step.direct) stack.push({ ...step, from, depth });
  };
  enter(start, 1);
  for (let visit = stack.pop(); visit; visit = stack.pop()) {
    if (!visit.leaf && seen.has(visit.to)) continue;
    visits.push(visit);
    if (!visit.leaf) enter(visit.to, visit.depth + 1);
  }
  return visits;
}

/** The steps from a path to the items that name it, something in it, or a folder of two or more levels around it. */
export function stepsToNamers<Item>(path: string, items: Item[], pathsOf: (item: Item) => string[]): TraceStep<Item>[] {
  const covers = (named: string): boolean =>
    isAtOrBelow(named, path) || (named.includes("/") && isAtOrBelow(path, named));
  return items.filter((item) => pathsOf(item).some(covers)).map((to) => ({ type: "named-by", to }));
}
