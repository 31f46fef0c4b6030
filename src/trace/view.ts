import type { Graph } from "../core/graph/graph.ts";
import { resolveTargets } from "../core/graph/links.ts";
import {
  type Fact,
  isClosed,
  isCurrent,
  isDeliveredGap,
  isDesign,
  isInForce,
  isOpenThread,
  isVoid,
  stateOf,
} from "../core/model/fact.ts";
import type { Log } from "../core/model/log.ts";
import type { Tag } from "../core/model/outside.ts";
import { clipped } from "../core/model/words.ts";
import type { Coverage, GapProgress, GraphEdge, GraphNode, GraphView, Share } from "./model.ts";

export function factNode(graph: Graph, fact: Fact): GraphNode {
  const { id, title, file, line } = fact;
  const altitude = graph.altitudeOf(fact);
  const kind = altitude === "vision" && fact.kind !== "non-goal" ? "vision" : fact.kind;
  const state = stateOf(fact);
  return {
    id,
    kind,
    altitude,
    state,
    ...(fact.dropped && state !== "superseded" && { dropped: true }),
    title,
    file,
    line,
  };
}

export function pathNode(file: string, line = 1): GraphNode {
  return { id: file, kind: "code", altitude: "implementation", state: "live", title: file, file, line };
}

export function logNode({ name, summary, file }: Log): GraphNode {
  return {
    id: name,
    kind: "log",
    altitude: "implementation",
    state: "live",
    title: clipped(summary, 160),
    file,
    line: 1,
  };
}

export function tagNode({ commit, file, line }: Tag): GraphNode {
  if (!commit) return pathNode(file, line);
  const { hash, subject } = commit;
  return { id: hash, kind: "commit", altitude: "implementation", state: "live", title: subject, file: "", line: 0 };
}

/** Each tag with each fact that it names. */
export function implementations(graph: Graph, tags: Tag[]): { tag: Tag; fact: Fact }[] {
  return tags.flatMap((tag) => resolveTargets(tag.targets, graph).known.map(([, fact]) => ({ tag, fact })));
}

/** The live graph, with whatever it links to. `all` adds the archive and the logs, and `also` single facts. */
export function graphView(graph: Graph, tags: Tag[], all: boolean, also: Fact[] = []): GraphView {
  const shown = new Set((all ? graph.layer.facts : [...graph.present, ...also]).filter((fact) => graph.isMain(fact)));
  const edges = new Map<string, GraphEdge>();
  const add = (from: string, target: Fact | string, type: GraphEdge["type"]): void => {
    const edge: GraphEdge =
      typeof target === "string" ? { from, to: target, type, broken: true } : { from, to: target.id, type };
    edges.set(`${from} ${edge.to} ${type}`, edge);
    if (typeof target !== "string") shown.add(target);
  };

  // The loop also visits what it adds, so a trace that runs through the archive is drawn to its end.
  for (const fact of shown) {
    for (const { to } of graph.linksFrom(fact)) add(fact.id, to, "serves");
    for (const { id } of fact.formalizes ?? [])
      if (all || isInForce(fact)) add(fact.id, graph.get(id) ?? id, "formalizes");
  }
  for (const { from, target } of graph.brokenLinks) add(from.id, target.id, "serves");
  for (const fact of [...shown]) {
    for (const old of graph.predecessors(fact)) if (shown.has(old)) add(fact.id, old, "supersedes");
  }
  const implemented = implementations(graph, tags).filter(({ fact }) => shown.has(fact));
  const others = new Map(implemented.toReversed().map(({ tag }) => [tagNode(tag).id, tagNode(tag)]));
  for (const { tag, fact } of implemented) add(tagNode(tag).id, fact, "implements");
  for (const tag of tags.filter(({ commit }) => !commit)) {
    for (const { target } of resolveTargets(tag.targets, graph).unknown) {
      others.set(tag.file, others.get(tag.file) ?? tagNode(tag));
      add(tag.file, target.id, "implements");
    }
  }
  const logs = all ? graph.layer.logs : [];
  for (const fact of all ? [...shown] : [])
    for (const at of graph.usage(fact).logs) add(logs[at]?.name ?? "", fact, "uses");

  return {
    version: 1,
    nodes: [
      ...[...shown].map((fact) => factNode(graph, fact)),
      ...[...others.values()].reverse(),
      ...logs.map(logNode),
    ],
    edges: [...edges.values()],
    coverage: coverageOf(graph, tags),
  };
}

function servers(graph: Graph, fact: Fact): Fact[] {
  return graph.linksTo(fact).map(({ from }) => from);
}

/** The live gaps, and the delivered ones in the archive: housekeeping must not undo progress. */
function countedGaps(graph: Graph): Fact[] {
  return [
    ...graph.present.filter((fact) => fact.kind === "gap" && fact.place === "live" && !isVoid(fact)),
    ...graph.archived.filter((fact) => isDeliveredGap(fact) && graph.isMain(fact)),
  ];
}

/** In the archive a decision has left the heading that made it one, and is known by serving a gap with no checkbox. */
function countsAsDesign(server: Fact): boolean {
  return isDesign(server) || (server.place === "archive" && !server.box);
}

/** What serves a gap, directly or through its Design items. */
export function workOn(graph: Graph, gap: Fact): { designs: Fact[]; threads: Fact[] } {
  const designs = servers(graph, gap).filter(countsAsDesign);
  const below = [gap, ...designs].flatMap((fact) => servers(graph, fact));
  return { designs, threads: [...new Set(below)].filter(({ box }) => box) };
}

export function gapProgress(graph: Graph): GapProgress[] {
  const idsOf = (facts: Fact[]): string[] => facts.map(({ id }) => id);
  return countedGaps(graph).map((gap) => {
    const { designs, threads } = workOn(graph, gap);
    return {
      ...factNode(graph, gap),
      designs: idsOf(designs),
      openThreads: idsOf(threads.filter(isOpenThread)),
      closedThreads: idsOf(threads.filter((thread) => isClosed(thread) && !isDesign(thread))),
      verification: graph.verificationOf(gap),
    };
  });
}

export function coverageOf(graph: Graph, tags: Tag[]): Coverage {
  const share = (facts: Fact[], test: (fact: Fact) => boolean): Share => ({
    count: facts.filter(test).length,
    of: facts.length,
  });
  const gaps = countedGaps(graph);
  const tagged = new Set(implementations(graph, tags).map(({ fact }) => fact));
  const isImplemented = (gap: Fact): boolean => {
    const { designs, threads } = workOn(graph, gap);
    return (
      isClosed(gap) || threads.some((thread) => !isDesign(thread)) || [gap, ...designs].some((fact) => tagged.has(fact))
    );
  };
  return {
    gapsTraced: share(gaps, graph.reachesVision),
    gapsWithDesign: share(gaps, (gap) => servers(graph, gap).some(countsAsDesign)),
    gapsWithImplementation: share(gaps, isImplemented),
    gapsVerified: share(gaps, (gap) => graph.verificationOf(gap) === "verified"),
    designsTraced: share(
      graph.present.filter((fact) => fact.kind === "decision" && isCurrent(fact)),
      (fact) => [fact, ...graph.recordsOf(fact)].some(graph.reachesVision),
    ),
  };
}
