import type { Candidate, ItemResult, LoopEvent, Outcome, Phase, Verdict } from "./model.ts";
import type { VerifyFlags } from "./options.ts";

export interface VerifyOptions extends VerifyFlags {
  /** Where commands run and globs start. By default the nearest folder with a memory layer or a configuration. */
  root?: string;
  /** Items whose `verify:` commands, with those of the items that serve them, are the reproduction. */
  ids?: string[];
  /** The same for every live item. */
  all?: boolean;
  /** Writes a session log of the items' results, unless the last record already says the same. */
  record?: boolean;
  /** The run folder. By default a new one inside the git folder. */
  out?: string;
  /** Stops the run, which then resolves as `interrupted`. */
  signal?: AbortSignal;
  onProgress?: (progress: VerifyProgress) => void;
}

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
