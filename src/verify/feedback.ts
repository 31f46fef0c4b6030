import type { Category, Check, CheckEvent, Diagnosis, Locus } from "./model.ts";

/** The file that `MEMLINT_FEEDBACK` names. It tells of one failure, so that each attempt starts afresh. */
export interface Feedback {
  version: 1;
  phase: Check["phase"];
  command: string;
  exitCode: number;
  category: Category;
  failing: string[];
  assertion: string | null;
  loci: Locus[];
  fullLog: string;
  /** The text of the items under verification and of what they serve. Empty without ids. */
  goal: string;
}

export function feedbackFor(failure: CheckEvent, fullLog: string, goal: string): Feedback {
  const { phase, command, exitCode } = failure;
  const { category, failing, assertion, loci } = failure.diagnosis as Diagnosis;
  return { version: 1, phase, command, exitCode, category, failing, assertion, loci, fullLog, goal };
}
