import type { GapProgress, GraphNode } from "../trace/model.ts";

export interface Check {
  name: "node" | "git" | "layer" | "hook" | "ci" | "vision" | "errors" | "review" | "sandbox";
  /** `warn` degrades the health, and `fail` makes it critical. `info` does neither. */
  status: "ok" | "info" | "warn" | "fail";
  detail: string;
}

export interface NextStep {
  action:
    | "init"
    | "fix-errors"
    | "confirm-vision"
    | "resolve-gate"
    | "review"
    | "derive-blueprint"
    | "design"
    | "implement"
    | "verify"
    | "close";
  /** `TEXT` and `CMD` in it are for the reader to fill in. */
  command: string;
  reason: string;
  /** No MCP tool does what the command does. */
  needsShell?: true;
}

export interface StatusResult {
  version: 1;
  health: "healthy" | "degraded" | "critical";
  checks: Check[];
  /** The open gaps. */
  gaps: GapProgress[];
  /** How many gaps are delivered, those in the archive included. */
  delivered: number;
  /** The open threads that were used last. */
  inHand: GraphNode[];
  gates: GraphNode[];
  lastLog: { name: string; file: string; summary: string } | null;
  next: NextStep;
}
