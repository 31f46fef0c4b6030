import type { Candidate, ItemResult, LoopEvent, Outcome, Phase, Verdict } from "./model.ts";

/** A command has started or, if there is an `outcome`, ended. */
export interface VerifyProgress {
  /** 0 for the user's own tree. */
  candidate: number;
  phase: Phase;
  /** Empty for the holdout. */
  command: string;
  outcome?: Outcome;
}

export interface VerifyResult {
  version: 1;
  verdict: Verdict;
  reason: string;
  /** Calls of the fix hook, over all candidates. */
  attempts: number;
  /** An absolute path, or null unless a repair passed. */
  patch: string | null;
  runDir: string;
  /** The top of the repository, where the patch applies. */
  repository: string;
  items: ItemResult[];
  /** The log that `record` wrote, relative to the root. */
  recorded: string | null;
  /** What ran on the user's own tree. */
  base: LoopEvent[];
  candidates: Candidate[];
}
