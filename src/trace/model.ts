/** The graph as plain data, which is what JSON output and every reporter get. */

import type { Altitude, State } from "../core/model/fact.ts";
import type { Relation } from "./walk.ts";

export interface GraphNode {
  /** A fact's id, a log's name, a source file's path, a commit's hash, or `file:line` for a thread with no footer. */
  id: string;
  kind:
    | "vision"
    | "non-goal"
    | "gap"
    | "invariant"
    | "decision"
    | "record"
    | "thread"
    | "fact"
    | "note"
    | "log"
    | "commit"
    | "code";
  altitude: Altitude | null;
  state: State;
  /** A gap that was given up, not delivered. */
  dropped?: true;
  title: string;
  file: string;
  line: number;
}

export interface GraphEdge {
  from: string;
  to: string;
  type: "serves" | "uses" | "formalizes" | "supersedes" | "implements";
  /** `to` names nothing, so it is not among the nodes. */
  broken?: true;
}

export interface Share {
  count: number;
  of: number;
}

export interface Coverage {
  gapsTraced: Share;
  gapsWithDesign: Share;
  gapsWithImplementation: Share;
  gapsVerified: Share;
  designsTraced: Share;
}

export interface GraphView {
  version: 1;
  nodes: GraphNode[];
  edges: GraphEdge[];
  coverage: Coverage;
}

export interface TraceNode extends GraphNode {
  /** How the lower of it and `parent` relates to the higher. */
  type: Relation;
  /** The node one step nearer to the one that was asked about. */
  parent: string;
  depth: number;
  broken?: true;
}

/** `up` and `down` are trees, listed depth first. */
export interface TraceResult {
  version: 1;
  node: GraphNode;
  /** Its Markdown. Empty for a path. */
  text: string;
  up: TraceNode[];
  down: TraceNode[];
}

export interface GapProgress extends GraphNode {
  /** Ids of the Design items, open threads and closed threads that serve it. */
  designs: string[];
  openThreads: string[];
  closedThreads: string[];
  /** `none` when it has no `verify:` command. */
  verification: "none" | "unverified" | "failed" | "verified";
}
