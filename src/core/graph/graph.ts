import type { Altitude } from "../model/fact.ts";
import { type Fact, hasId, isDesign, isSuperseded } from "../model/fact.ts";
import { normalId } from "../model/id.ts";
import type { Layer, LayerFile } from "../model/layer.ts";
import { countLeading } from "../model/lists.ts";
import type { Policy } from "../model/policy.ts";
import type { Position } from "../model/position.ts";
import { indexDecay, type Standing } from "./decay.ts";
import { type Ids, indexIds } from "./ids.ts";
import { indexLedger, type Ledger } from "./ledger.ts";
import { indexLinks, type Links } from "./links.ts";
import { reach } from "./reach.ts";
import { indexSuccession, type Succession } from "./succession.ts";

export interface Graph extends Ids, Ledger, Links, Succession {
  layer: Layer;
  policy: Policy;
  /** Live facts with an id. Of two that share one, only the first. */
  live: Fact[];
  archived: Fact[];
  /** Everything outside the archive, threads without an id included. */
  present: Fact[];
  vision: Fact | undefined;
  /** The fact that a user means by an id. A thread without one goes by `file:line`. */
  named(id: string): Fact | undefined;
  fileAt(path: string): LayerFile | undefined;
  standing(fact: Fact): Standing;
  altitudeOf(fact: Fact): Altitude | null;
  /** It is a Vision, or its links lead to one. */
  reachesVision(fact: Fact): boolean;
}

export function buildGraph(layer: Layer): Graph {
  const { facts } = layer;
  const ids = indexIds(facts);
  const ledger = indexLedger(layer, ids);
  const links = indexLinks(facts, ids);
  const succession = indexSuccession(facts, ids);

  const written = facts.filter(({ kind }) => kind === "vision");
  const visions = new Set([...written, ...reach(written, succession.predecessors).keys()]);
  const traced = reach(visions, (fact) => links.linksTo(fact).map(({ from }) => from));
  const present = facts.filter(({ place }) => place !== "archive");

  return {
    ...ids,
    ...ledger,
    ...links,
    ...succession,
    layer,
    policy: layer.policy,
    live: present.filter((fact) => fact.place === "live" && hasId(fact) && ids.isMain(fact)),
    archived: facts.filter(({ place }) => place === "archive"),
    present,
    vision: written.find((fact) => !isSuperseded(fact)),
    named: (id) => ids.get(normalId(id)) ?? present.find((fact) => fact.id === id),
    fileAt(path) {
      const file = layer.files[countLeading(layer.files, (other) => other.path < path)];
      return file?.path === path ? file : undefined;
    },
    standing: indexDecay(layer, ledger, links),
    reachesVision: (fact) => visions.has(fact) || traced.has(fact),
    altitudeOf(fact) {
      if (visions.has(fact) || fact.kind === "non-goal") return "vision";
      if (fact.kind === "gap") return "blueprint";
      if (isDesign(fact)) return "design";
      return fact.kind === "thread" && fact.place === "live" ? "implementation" : null;
    },
  };
}

/** The same facts, as other logs would leave them. */
export function withLogs(graph: Graph, logs: Layer["logs"]): Graph {
  const layer = { ...graph.layer, logs };
  const ledger = indexLedger(layer, graph);
  return { ...graph, ...ledger, layer, standing: indexDecay(layer, ledger, graph) };
}

/** The innermost fact that a place lies in. */
export function factAt(graph: Graph, { file, line }: Position): Fact | undefined {
  return graph.fileAt(file)?.facts?.findLast((fact) => fact.line <= line && line <= fact.endLine);
}
