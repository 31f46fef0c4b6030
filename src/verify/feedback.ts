import type { Category, CheckEvent, Failure, Locus, PlannedCheck } from "./model.ts";

/** The file that `MEMLINT_FEEDBACK` names. It tells of one failure, so that each attempt starts afresh. */
export interface Feedback {
  version: 1;
  phase: PlannedCheck["phase"];
  command: string;
  exitCode: number;
  category: Category;
  failing: string[];
  assertion: string | null;
  loci: Locus[];
  fullLog: string;
  /** The items under verification, what they serve, the decisions that serve them, and the invariants. */
  goal: string;
}

export function feedbackFor(failure: CheckEvent, fullLog: string, goal: string): Feedback {
  const { phase, command, exitCode } = failure;
  const { category, failing, assertion, loci } = failure.diagnosis as Failure;
  return { version: 1, phase, command, exitCode, category, failing, assertion, loci, fullLog, goal };
}
