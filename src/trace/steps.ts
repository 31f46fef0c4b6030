/** Where a trace can go from each item, in the order in which it is listed. */

import { pathsOfFact } from "../core/code/names/namers.ts";
import { heightOf } from "../core/graph/altitudes.ts";
import type { Graph } from "../core/graph/graph.ts";
import { resolveTargets } from "../core/graph/links.ts";
import { type Fact, isOpenThread, isSuperseded, isVoid } from "../core/model/fact.ts";
import { groupBy } from "../core/model/lists.ts";
import type { Tag } from "../core/model/outside.ts";
import type { GraphNode } from "./model.ts";
import { factNode, implementations, logNode, tagNode } from "./view.ts";
import type { Relation, TraceStep } from "./walk.ts";

/** A fact, or what stands in for a log, a file, a commit or an id that names nothing. */
export type Stop = Fact | (GraphNode & { broken?: true });

export function isFact(stop: Stop): stop is Fact {
  return "owner" in stop;
}

export function nodeOf(graph: Graph, stop: Stop): GraphNode & { broken?: true } {
  return isFact(stop) ? factNode(graph, stop) : stop;
}

function stepsTo(stops: Stop[], type: Relation): TraceStep<Stop>[] {
  return stops.map((to) => (isFact(to) ? { type, to } : { type, to, leaf: true }));
}

function missing(id: string, file: string, line: number): Stop {
  return { id, kind: "fact", altitude: null, state: "live", title: "does not exist", file, line, broken: true };
}

export function stepsUp(graph: Graph): (fact: Fact) => TraceStep<Stop>[] {
  const brokenLinks = groupBy(graph.brokenLinks, ({ from }) => from);
  return (fact) => {
    if (isSuperseded(fact)) return stepsTo(graph.successors(fact), "superseded-by");
    // The nearest altitude first, so that the path runs through a gap before it skips to the Vision.
    const targets = graph
      .linksFrom(fact)
      .map(({ to }) => to)
      .sort((a, b) => heightOf(graph, a) - heightOf(graph, b));
    const records = targets.length > 0 ? [] : graph.recordsOf(fact).filter((record) => !isVoid(record));
    const broken = (brokenLinks.get(fact) ?? []).map(({ target }) => missing(target.id, fact.file, target.line));
    return [...stepsTo(targets, "serves"), ...stepsTo(records, "formalized-by"), ...stepsTo(broken, "serves")];
  };
}

/** `mostLogs` keeps only so many of the newest logs that use each fact. */
export function stepsDown(graph: Graph, tags: Tag[], mostLogs = Infinity): (fact: Fact) => TraceStep<Stop>[] {
  const implemented = groupBy(implementations(graph, tags), ({ fact }) => fact);
  const urgency = (fact: Fact): number =>
    fact.place === "archive" ? -9 : heightOf(graph, fact) * 2 + (isOpenThread(fact) ? 1 : 0);
  return (fact) => {
    const servers = graph
      .linksTo(fact)
      .map(({ from }) => from)
      .sort((a, b) => urgency(b) - urgency(a));
    const recorded = (fact.formalizes ?? []).flatMap(({ id }) => graph.get(id) ?? []);
    const code = (implemented.get(fact) ?? []).map(({ tag }) => tagNode(tag));
    const logs = graph
      .usage(fact)
      .logs.slice(-mostLogs)
      .flatMap((at) => graph.layer.logs[at] ?? []);
    return [
      ...stepsTo(servers, "serves"),
      ...stepsTo(recorded, "formalized-by"),
      ...stepsTo(code, "implements"),
      ...stepsTo(logs.reverse().map(logNode), "uses"),
      ...graph
        .predecessors(fact)
        .map((to): TraceStep<Stop> => ({ type: "superseded-by", to, leaf: true, direct: true })),
    ];
  };
}

/** Up from a file or a commit, to what its tags name. History cannot be mended, so a commit has no broken link. */
export function stepsOfTags(graph: Graph, tags: Tag[]): TraceStep<Stop>[] {
  return tags.flatMap(({ targets, commit, file, line }) => {
    const { known, unknown } = resolveTargets(targets, graph);
    const broken = commit ? [] : unknown.map(({ target }) => missing(target.id, file, line));
    return stepsTo([...known.map(([, fact]) => fact), ...broken], "implements");
  });
}

/** Down from a file, to the commits among its tags. */
export function stepsToCommits(tags: Tag[]): TraceStep<Stop>[] {
  return stepsTo(tags.filter(({ commit }) => commit).map(tagNode), "implements");
}

/** The paths whose existence it explains. */
export function pathsNamedBy(graph: Graph, stop: Stop): string[] {
  return isFact(stop) && stop.place !== "archive" && !isVoid(stop) ? [...new Set(pathsOfFact(graph, stop))] : [];
}
