export type Verdict =
  | "interrupted"
  | "could-not-run"
  | "vacuous-reproduction"
  | "protected-tests-mutated"
  | "out-of-scope"
  | "flaky"
  | "reward-hacked"
  | "judge-rejected"
  | "passed"
  | "failed"
  | "escalated"
  | "capped";

export interface Ending {
  verdict: Verdict;
  /** One or two sentences for a person. */
  reason: string;
}

export interface Check {
  phase: "lint" | "tests" | "regression" | "reproduction";
  command: string;
}

export type Phase = Check["phase"] | "probe" | "setup" | "hook" | "holdout" | "judge";

export type Category = "build" | "type" | "lint" | "assertion" | "runtime" | "timeout";

export interface Locus {
  file: string;
  line: number;
}

/** What the output of a failed command says. */
export interface Diagnosis {
  category: Category;
  failing: string[];
  assertion: string | null;
  loci: Locus[];
  /** The line that shows that no test was reached, such as "No test files found". */
  unrunnable?: string;
}

export interface Violation {
  verdict: "protected-tests-mutated" | "out-of-scope";
  file: string;
  why: string;
}

export interface Exit {
  /** 128 plus the signal's number for a command that was killed. */
  exitCode: number;
  timedOut: boolean;
}

export interface Outcome extends Exit {
  passed: boolean;
  milliseconds: number;
  /** Relative to the run folder. */
  log: string;
}

export interface CheckEvent extends Check, Outcome {
  kind: "check";
  /** 0 on the base. */
  attempt: number;
  /** Which of the k repetitions. */
  round: number;
  tree: string;
  tests?: { run: number; passed: number };
  diagnosis?: Diagnosis;
  violations: Violation[];
}

export interface HookEvent extends Outcome {
  kind: "hook";
  attempt: number;
  /** The tree that the hook left. */
  tree: string;
  /** The files in which that tree differs from the base, relative to the root. */
  files: string[];
  violations: Violation[];
}

export interface GateEvent extends Outcome {
  kind: "holdout" | "judge";
  unrunnable?: boolean;
}

/** One command that ran. The events so far are the whole state of the loop. */
export type LoopEvent = CheckEvent | HookEvent | GateEvent;

export interface Candidate extends Ending {
  candidate: number;
  attempts: number;
  /** What its last attempt changed. */
  files: string[];
  events: LoopEvent[];
}

export interface Run extends Ending {
  base: LoopEvent[];
  candidates: Candidate[];
}

/** What the user's own tree showed of one item of the memory. */
export interface ItemResult {
  id: string;
  file: string;
  line: number;
  command: string;
  /** `unproven` has not failed, but has had fewer than k rounds, or a check that all items share has not passed. */
  result: "passed" | "failed" | "flaky" | "could-not-run" | "unproven";
  log: string | null;
}

export function checksIn(events: readonly LoopEvent[]): CheckEvent[] {
  return events.filter((event) => event.kind === "check");
}

export function hooksIn(events: readonly LoopEvent[]): HookEvent[] {
  return events.filter((event) => event.kind === "hook");
}

export function winnerOf({ verdict, candidates }: Run): Candidate | undefined {
  return verdict === "passed" ? candidates.find((candidate) => candidate.verdict === "passed") : undefined;
}

export function attemptsOf({ candidates }: Run): number {
  return candidates.reduce((sum, { attempts }) => sum + attempts, 0);
}

export function lastFailureOf({ base, candidates }: Run): CheckEvent | undefined {
  const failures = (events: LoopEvent[]): CheckEvent[] => checksIn(events).filter(({ passed }) => !passed);
  return failures(candidates.flatMap(({ events }) => events)).at(-1) ?? failures(base)[0];
}

/** The shell's statuses for a command that is missing or not executable. */
export function neverStarted({ exitCode }: Exit): boolean {
  return exitCode === 126 || exitCode === 127;
}

export function howItEnded({ exitCode, timedOut }: Exit): string {
  return timedOut ? "timed out" : `exited with ${exitCode}`;
}
