/** The graph and the review as plain data, which is what JSON output and every reporter get. */

import type { Severity } from "../core/model/finding.ts";

export type Altitude = "vision" | "blueprint" | "design" | "implementation";

export type State = "open" | "closed" | "live" | "superseded" | "archived";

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
    | "log"
    | "commit"
    | "code";
  altitude: Altitude | null;
  state: State;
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
  type: "serves" | "uses" | "implements" | "formalized-by" | "superseded-by" | "named-by";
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

/** Something that only a person can settle. */
export interface Attention {
  kind: "gate" | "drift" | "contradiction" | "stalled" | "manual";
  id: string;
  message: string;
  file: string;
  line: number;
}

export interface ReviewResult {
  version: 1;
  applied: boolean;
  /** The newest log that it covers: once applied, its own. */
  through: string | null;
  attention: Attention[];
  gaps: GapProgress[];
  tierChanges: { id: string; from: string; to: string }[];
  superseded: { id: string; by: string | null }[];
  archived: { id: string; reason: "faded" | "superseded"; detail: string }[];
  reactivated: string[];
  held: { id: string; by: string }[];
  /** Ids of the gates that the review raises or extends. */
  gates: string[];
  /** Facts that fade within `review_every` logs, with the paths they name that commits since the last review touched. */
  fading: { id: string; inLogs: number; touched: string[] }[];
  coreCandidates: string[];
  /** The path of the smoke test, where there is one. */
  smokeTest: string | null;
  coverage: Coverage;
}

/** All that the HTML page shows. */
export interface PageData {
  project: string;
  graph: GraphView;
  /** The Markdown text of each node that has one, by id. */
  texts: Record<string, string>;
  /** Present on the review's page, absent on the graph's. */
  review?: ReviewResult;
}

export interface RulePage {
  name: string;
  family: string;
  severity: Severity;
  fixable: boolean;
  /** It runs only with `--staged` or `--range`. */
  compares: boolean;
  /** The page's first paragraph. */
  summary: string;
  page: string;
}
