import type { State } from "../core/model/fact.ts";
import type { GraphNode } from "../trace/model.ts";

export interface RecallEntry {
  id: string;
  kind: GraphNode["kind"];
  title: string;
  /** The start of its text, where that says more than the title. */
  text: string;
  state: State;
  file: string;
  line: number;
  serves: string[];
  why: string;
  /** What it names that the code no longer has. Check such an entry before relying on it. */
  stale?: string[];
}

export interface RecallResult {
  version: 1;
  entries: RecallEntry[];
  /** The number of candidates that the limit or the budget left out. */
  omitted: number;
}
