import type { Finding } from "../../core/model/finding.ts";
import type { GraphNode, GraphView } from "../model.ts";
import type { TraceStep } from "../walk.ts";
import type { ShownState } from "../wording.ts";

export type ShownFinding = Pick<Finding, "rule" | "severity" | "message" | "file" | "line">;

/**
 * What the page's script knows of a card, or of something that a card's trace passes through.
 * It holds only the next steps, as positions among the items: whole traces would grow with the square of the layer.
 */
export interface Item extends Pick<GraphNode, "id" | "title" | "file" | "line"> {
  kind?: GraphNode["kind"];
  state: ShownState | "missing";
  up?: TraceStep<number>[];
  down?: TraceStep<number>[];
  /** Its Markdown. Only a card has it. */
  text?: string;
  findings?: ShownFinding[];
  /** How many logs use it. `down` may hold only the newest. */
  logs?: number;
  /** The paths that its text names. */
  paths?: string[];
}

/** All that the page shows. */
export interface PageData {
  project: string;
  /** The cards and the lines between them. */
  graph: GraphView;
  items: Item[];
  /** Those that are about no card. */
  otherFindings: ShownFinding[];
}
