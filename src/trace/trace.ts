import { namersOf } from "../core/code/names/namers.ts";
import { pathInRoot, readTags } from "../core/code/tags.ts";
import type { Graph } from "../core/graph/graph.ts";
import { openMemory } from "../core/load/open-layer.ts";
import type { LayerOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import type { Fact } from "../core/model/fact.ts";
import type { Tag } from "../core/model/outside.ts";
import { isAtOrBelow } from "../core/model/paths.ts";
import { didYouMean } from "../core/model/suggest.ts";
import { listed } from "../core/model/words.ts";
import type { TraceNode, TraceResult } from "./model.ts";
import { isFact, nodeOf, pathsNamedBy, type Stop, stepsDown, stepsOfTags, stepsToCommits, stepsUp } from "./steps.ts";
import { pathNode } from "./view.ts";
import { stepsToNamers, type TraceStep, walk } from "./walk.ts";

/** What an item or a file serves, and what serves it. */
export async function trace(target: string, options: LayerOptions = {}): Promise<TraceResult> {
  const layer = await openMemory(options);
  const { graph, source } = layer;
  const fact = graph.named(target);
  if (fact) return traceOf(graph, fact, await readTags(layer));

  const path = pathInRoot(layer, target);
  if (path !== undefined && source.missing([path]).length === 0) {
    // A note that speaks of a whole folder says little about why one file in it exists.
    const namers = (await namersOf(layer, path)).flatMap(({ fact, named }) =>
      fact.kind !== "note" || isAtOrBelow(named, path) ? fact : [],
    );
    return traceOf(graph, pathNode(path), await readTags(layer, path), new Set(namers));
  }
  const containing = graph.present
    .filter(({ id, footer }) => footer && id.includes(target.toLowerCase()))
    .map(({ id }) => id);
  const hint = didYouMean(graph.suggest(target) ?? (listed(containing, 4).replace(" and ", " or ") || undefined));
  throw refusal(`${target} is neither an id nor a file.${hint || " `memlint recall WORDS` finds ids."}`);
}

/** A fact is explained by its links, and a path by its code tags, its commits' trailers and the facts and notes that name it. */
function traceOf(graph: Graph, start: Stop, tags: Tag[], namers = new Set<Fact>()): TraceResult {
  const [up, down] = [stepsUp(graph), stepsDown(graph, tags)];
  const upFromPath = ({ id }: Stop): TraceStep<Stop>[] => [
    ...stepsOfTags(graph, tags),
    ...stepsToNamers(id, [...new Set([...graph.present, ...namers])], (fact) =>
      namers.has(fact) ? [id] : pathsNamedBy(graph, fact),
    ),
  ];
  const tree = (stepsFrom: (stop: Stop) => TraceStep<Stop>[]): TraceNode[] =>
    walk(start, stepsFrom).map(({ from, to, type, depth }) => ({ ...nodeOf(graph, to), type, parent: from.id, depth }));
  return {
    version: 1,
    node: nodeOf(graph, start),
    text: isFact(start) ? start.text : "",
    up: tree((stop) => (isFact(stop) ? up(stop) : upFromPath(stop))),
    down: tree((stop) => (isFact(stop) ? down(stop) : stepsToCommits(tags))),
  };
}
