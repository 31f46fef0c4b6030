import type { Graph } from "../graph/graph.ts";
import { resolveTargets } from "../graph/links.ts";
import { type Fact, isDesign, isVoid } from "../model/fact.ts";
import type { Tag } from "../model/outside.ts";
import type { FileSource } from "../model/source.ts";

/** For each Design item near fading that a tag in tracked code serves, by id, the file of that tag. */
export function heldByTags(source: FileSource, graph: Graph, tags: Tag[]): Map<string, string> {
  const { archive_window, review_every } = graph.policy;
  const isAtRisk = (fact: Fact): boolean =>
    fact.place === "live" && isDesign(fact) && !isVoid(fact) && (graph.age(fact) ?? 0) + review_every >= archive_window;
  const holds = tags
    .filter(({ commit }) => !commit)
    .flatMap(({ file, targets }) =>
      resolveTargets(targets, graph).known.flatMap(([, fact]) => (isAtRisk(fact) ? { id: fact.id, file } : [])),
    );
  if (holds.length === 0) return new Map();
  const files = source.code.list([...new Set(holds.map(({ file }) => file))]);
  return new Map(holds.filter(({ file }) => files.get(file)?.isTracked).map(({ id, file }) => [id, file]));
}

/** The graph in which those items are held, like any that an open thread needs. */
export function withHolds(graph: Graph, holds: Map<string, string>): Graph {
  const standing: Graph["standing"] = (fact) => {
    const own = graph.standing(fact);
    const file = holds.get(fact.id);
    return file && !own.heldBy ? { ...own, faded: false, heldBy: `a tag in ${file}` } : own;
  };
  return holds.size === 0 ? graph : Object.assign(Object.create(graph), { standing });
}
