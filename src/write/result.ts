import type { Finding } from "../core/model/finding.ts";

/** The option that every writer has. */
export const dryRun = { type: "flag", help: "show the diff and write nothing" } as const;

export interface EditResult {
  version: 1;
  /** False for a dry run, and when there was nothing to change. */
  applied: boolean;
  files: string[];
  /** Only for a dry run. Secrets are masked. */
  diff?: string;
  /** Findings that the edit brings about, apart from ageing. */
  findings: Finding[];
  /** The invariants and claims that the edit retired or narrowed, if any, each with the gate that it raised. */
  droppedGuards?: { what: string; gate: string }[];
}
