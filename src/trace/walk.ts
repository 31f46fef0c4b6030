import { heightOf } from "../core/graph/altitudes.ts";
import type { Graph } from "../core/graph/graph.ts";
import { resolveTargets } from "../core/graph/links.ts";
import { type Fact, isOpenThread, isSuperseded, isVoid } from "../core/model/fact.ts";
import { groupBy } from "../core/model/lists.ts";
import type { Tag } from "../core/model/outside.ts";
import { isAtOrBelow, pathsIn } from "../core/model/paths.ts";
import type { GraphNode, TraceNode, TraceResult } from "./model.ts";
import { factNode, implementations, logNode, tagNode } from "./view.ts";

type Step = { type: TraceNode["type"] } & ({ fact: Fact } | { node: GraphNode; broken?: true });

/** Depth first, each fact once, with a stack of its own so that a long chain cannot overflow the call stack. */
function walk(graph: Graph, from: string, first: Step[], next: (fact: Fact) => Step[], seen: Set<Fact>): TraceNode[] {
  const nodes: TraceNode[] = [];
  const stack = first.map((step) => ({ step, parent: from, depth: 1 })).reverse();
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { step, parent, depth } = top;
    if (!("fact" in step)) {
      nodes.push({ ...step.node, type: step.type, parent, depth, ...(step.broken && { broken: true }) });
    } else if (!seen.has(step.fact)) {
      seen.add(step.fact);
      nodes.push({ ...factNode(graph, step.fact), type: step.type, parent, depth });
      for (const other of next(step.fact).reverse())
        stack.push({ step: other, parent: step.fact.id, depth: depth + 1 });
    }
  }
  return nodes;
}

function brokenStep(id: string, { file, line }: { file: string; line: number }, type: Step["type"]): Step {
  return {
    type,
    broken: true,
    node: { id, kind: "fact", altitude: null, state: "live", title: "does not exist", file, line },
  };
}

function stepsUp(graph: Graph): (fact: Fact) => Step[] {
  const broken = groupBy(graph.brokenLinks, ({ from }) => from);
  return (fact) => {
    if (isSuperseded(fact)) return graph.successors(fact).map((heir) => ({ type: "superseded-by", fact: heir }));
    // The nearest altitude first, so that the path runs through a gap before it skips to the Vision.
    const targets = graph
      .linksFrom(fact)
      .map(({ to }) => to)
      .sort((a, b) => heightOf(graph, a) - heightOf(graph, b));
    const records = targets.length > 0 ? [] : graph.recordsOf(fact).filter((record) => !isVoid(record));
    return [
      ...targets.map((to): Step => ({ type: "serves", fact: to })),
      ...records.map((record): Step => ({ type: "formalized-by", fact: record })),
      ...(broken.get(fact) ?? []).map(({ target }) =>
        brokenStep(target.id, { file: fact.file, line: target.line }, "serves"),
      ),
    ];
  };
}

export function traceFact(graph: Graph, fact: Fact, tags: Tag[]): TraceResult {
  const implemented = groupBy(implementations(graph, tags), (pair) => pair.fact);
  const urgency = (other: Fact): number =>
    other.place === "archive" ? -9 : heightOf(graph, other) * 2 + (isOpenThread(other) ? 1 : 0);
  const down = (above: Fact): Step[] => [
    ...graph
      .linksTo(above)
      .map(({ from }) => from)
      .sort((a, b) => urgency(b) - urgency(a))
      .map((from): Step => ({ type: "serves", fact: from })),
    ...(above.formalizes ?? [])
      .flatMap(({ id }) => graph.get(id) ?? [])
      .map((named): Step => ({ type: "formalized-by", fact: named })),
    ...(implemented.get(above) ?? []).map(({ tag }): Step => ({ type: "implements", node: tagNode(tag) })),
    ...graph
      .usage(above)
      .logs.toReversed()
      .flatMap((at) => graph.layer.logs[at] ?? [])
      .map((log): Step => ({ type: "uses", node: logNode(log) })),
  ];
  const replaced = graph.predecessors(fact).map((old): Step => ({ type: "superseded-by", node: factNode(graph, old) }));
  const up = stepsUp(graph);
  return {
    version: 1,
    node: factNode(graph, fact),
    text: fact.text,
    up: walk(graph, fact.id, up(fact), up, new Set([fact])),
    down: walk(graph, fact.id, [...down(fact), ...replaced], down, new Set([fact])),
  };
}

/** Why a file or folder exists: by its code tags, the trailers of its commits, and the facts that name it. */
export function tracePath(graph: Graph, path: string, tags: Tag[]): TraceResult {
  const tagged = tags.flatMap((tag): Step[] => {
    const { known, unknown } = resolveTargets(tag.targets, graph);
    const broken = tag.commit ? [] : unknown.map(({ target }) => brokenStep(target.id, tag, "implements"));
    return [...known.map(([, fact]): Step => ({ type: "implements", fact })), ...broken];
  });
  const naming = graph.present
    .filter((fact) => !isVoid(fact) && namesPath(fact, path))
    .map((fact): Step => ({ type: "named-by", fact }));
  const node: GraphNode = {
    id: path,
    kind: "code",
    altitude: "implementation",
    state: "live",
    title: path,
    file: path,
    line: 1,
  };
  const commits = tags.filter(({ commit }) => commit).map((tag): Step => ({ type: "implements", node: tagNode(tag) }));
  return {
    version: 1,
    node,
    text: "",
    up: walk(graph, path, [...tagged, ...naming], stepsUp(graph), new Set()),
    down: walk(graph, path, commits, () => [], new Set()),
  };
}

/** It names the path, something in it, or a folder of two or more levels around it. */
function namesPath({ text }: Fact, path: string): boolean {
  return pathsIn(text).some((named) => isAtOrBelow(named, path) || (named.includes("/") && isAtOrBelow(path, named)));
}
