import type { Command } from "../harness/process.ts";
import type { Figure } from "../harness/table.ts";
import type { Workspace } from "../harness/workspace.ts";

export interface Subject {
  workspace: Workspace;
  /** The layer's name, such as `10x`, by which targets are looked up. */
  layer: string;
  runs: number;
  /** The peer's command for this workspace, if it was given. */
  peer?: Command;
}

export interface Section {
  title: string;
  measure(subject: Subject): Promise<Figure[]>;
}
