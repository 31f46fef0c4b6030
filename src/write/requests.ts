import type { Finding } from "../core/model/finding.ts";

/** What callers ask of the writers, and what they get back. */

export const FACT_KINDS = ["decision", "invariant", "convention", "gap", "thread"] as const;

export interface NewFact {
  kind: (typeof FACT_KINDS)[number];
  text: string;
  /** By default it is made from the text. */
  id?: string;
  /** A gap serves the Vision by default. */
  serves?: string[];
  /** An acceptance command. */
  verify?: string;
}

export interface Closing {
  id: string;
  note?: string;
  /** It was given up rather than done. */
  dropped?: boolean;
  /** Close a gap although open work serves it or it is not verified. */
  force?: boolean;
}

export interface Supersession {
  id: string;
  by?: string;
  /** Point the links to the old fact at its successor. */
  retarget?: boolean;
}

export interface Session {
  summary: string;
  /** Ids that the work relied on. */
  used?: string[];
  agent?: string;
}

export interface EditResult {
  version: 1;
  /** False for a dry run, and when there was nothing to change. */
  applied: boolean;
  files: string[];
  /** Only for a dry run. Secrets are masked. */
  diff?: string;
  /** Findings that the edit brings about, apart from ageing. */
  findings: Finding[];
}
