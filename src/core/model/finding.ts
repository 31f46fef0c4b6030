import type { Position } from "./position.ts";

export type Severity = "error" | "warning" | "info";

export interface Related extends Position {
  message: string;
}

export interface Finding extends Position {
  rule: string;
  severity: Severity;
  /** The item at fault, where it has an id. */
  id?: string;
  message: string;
  fixable: boolean;
  related: Related[];
  /** With `--staged` or `--range`: the change did not cause it, so it cannot fail the run. */
  preexisting?: true;
}

/** A repair that needs no judgement. */
export type Fix =
  | { kind: "archive" | "restore" | "refresh" | "reindex" | "recover"; id: string }
  | { kind: "supersede"; id: string; by?: string }
  /** Links still lead to `from`, the file that an archived thread once had. */
  | { kind: "relink"; id: string; from: string }
  /** Its `id` is the old path. */
  | { kind: "rename"; id: string; places: Rename[] };

/** A path in memory, and what git says that it is now called. */
export interface Rename extends Position {
  from: string;
  to: string;
}

/** A finding with what only the program needs to know about it. */
export interface Diagnosis extends Finding {
  /** The rule, the id (else the file) and the other id or key involved: never a line, count, age or secret. */
  identity: string;
  quote?: string;
  fix?: Fix;
}

export function publicFinding({ identity: _identity, quote: _quote, fix: _fix, ...finding }: Diagnosis): Finding {
  return finding;
}

export interface Summary {
  live: number;
  archived: number;
  sessions: number;
  errors: number;
  warnings: number;
  infos: number;
}

export interface LintResult {
  version: 1;
  summary: Summary;
  findings: Finding[];
  /** Says what could not be checked, and why. */
  unchecked?: string;
}
