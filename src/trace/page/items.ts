import type { Graph } from "../../core/graph/graph.ts";
import type { Tag } from "../../core/model/outside.ts";
import type { GraphNode } from "../model.ts";
import { isFact, nodeOf, pathsNamedBy, type Stop, stepsDown, stepsOfTags, stepsToCommits, stepsUp } from "../steps.ts";
import type { TraceStep } from "../walk.ts";
import { NEWEST_LOGS, shownState } from "../wording.ts";
import type { Item, ShownFinding } from "./model.ts";

interface Sources {
  graph: Graph;
  cards: GraphNode[];
  tags: Tag[];
  tagsByCard: Map<string, Tag[]>;
  /** The files with cards that each fact names in another way than by their paths. */
  named: Map<Stop | undefined, { file: string }[]>;
  findingsOn(card: string): ShownFinding[];
  /** Every log has a card. */
  all: boolean;
}

/** The cards, and then whatever their traces pass through. */
export function itemsOf({ graph, cards, tags, tagsByCard, named, findingsOn, all }: Sources): Item[] {
  const [up, down] = [stepsUp(graph), stepsDown(graph, tags, all ? Infinity : NEWEST_LOGS)];
  const present = new Map(graph.present.map((fact) => [fact.id, fact]));
  const stops: Stop[] = [];
  const positions = new Map<Stop | string, number>();
  const positionOf = (stop: Stop): number => {
    // Anything but a fact is made anew for each step that leads to it.
    const key = isFact(stop) ? stop : `${stop.kind} ${stop.id}`;
    if (!positions.has(key)) positions.set(key, stops.push(stop) - 1);
    return positions.get(key) as number;
  };
  for (const card of cards) {
    const isOther = card.kind === "log" || card.kind === "code" || card.kind === "commit";
    positionOf(isOther ? card : (graph.get(card.id) ?? present.get(card.id) ?? card));
  }
  const cardCount = stops.length;
  const hasCode = cards.some(({ kind }) => kind === "code");

  const logsUse = new Map<string, TraceStep<Stop>[]>();
  for (const to of all ? stops.filter(isFact) : [])
    for (const at of graph.usage(to).logs) {
      const name = graph.layer.logs[at]?.name ?? "";
      if (!logsUse.has(name)) logsUse.set(name, []);
      logsUse.get(name)?.push({ type: "uses", to });
    }
  const stepsFrom = (stop: Stop): [up: TraceStep<Stop>[], down: TraceStep<Stop>[]] => {
    if (isFact(stop)) return [up(stop), down(stop)];
    if (stop.kind === "log") return [logsUse.get(stop.id) ?? [], []];
    const own = stop.broken ? [] : (tagsByCard.get(stop.id) ?? []);
    return [stepsOfTags(graph, own), stop.kind === "code" ? stepsToCommits(own) : []];
  };
  const numbered = (steps: TraceStep<Stop>[]): TraceStep<number>[] | undefined =>
    unlessEmpty(steps.map((step) => ({ ...step, to: positionOf(step.to) })));

  const items: Item[] = [];
  // The loop also visits the stops that it adds.
  for (const stop of stops) {
    const node = nodeOf(graph, stop);
    const { id, kind, title, file, line } = node;
    const [above, below] = stepsFrom(stop);
    items.push({
      ...(node.broken
        ? { id, state: "missing", title: "Nothing has this id", file: "", line: 0 }
        : { id, kind, state: shownState(node), title, file, line }),
      up: numbered(above),
      down: numbered(below),
      logs: (isFact(stop) && graph.usage(stop).logs.length) || undefined,
      ...(items.length < cardCount && {
        text: isFact(stop) ? stop.text : graph.logNamed(id)?.summary,
        findings: unlessEmpty(findingsOn(id)),
        paths: hasCode
          ? unlessEmpty([
              ...new Set([...pathsNamedBy(graph, stop), ...(named.get(stop) ?? []).map(({ file }) => file)]),
            ])
          : undefined,
      }),
    });
  }
  return items;
}

/** JSON leaves out what is undefined, which keeps the page small. */
function unlessEmpty<Entry>(list: Entry[]): Entry[] | undefined {
  return list.length > 0 ? list : undefined;
}
