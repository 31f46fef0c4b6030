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

const exitCodes: Partial<Record<Verdict, number>> = { passed: 0, "could-not-run": 2, interrupted: 130 };

export function exitCodeOf(verdict: Verdict): number {
  return exitCodes[verdict] ?? 1;
}

export interface Ending {
  verdict: Verdict;
  /** One or two sentences for a person. */
  reason: string;
}

export interface PlannedCheck {
  phase: "lint" | "tests" | "regression" | "reproduction";
  command: string;
}

export type Phase = PlannedCheck["phase"] | "probe" | "setup" | "hook" | "holdout" | "judge";

export type Category = "build" | "type" | "lint" | "assertion" | "runtime" | "timeout";

export interface Locus {
  file: string;
  line: number;
}

/** What the output of a failed command says. */
export interface Failure {
  category: Category;
  failing: string[];
  assertion: string | null;
  loci: Locus[];
  /** What shows that no test was reached, such as "No test files found". */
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

/** A runner's totals. A skipped test has not run. */
export interface Tally {
  run: number;
  passed: number;
}

export interface Outcome extends Exit {
  passed: boolean;
  /** Why it has not passed though it exited with 0, to follow its name: "ran no test". */
  shortfall?: string;
  milliseconds: number;
  /** Relative to the run folder. */
  log: string;
}

export interface CheckEvent extends PlannedCheck, Outcome {
  kind: "check";
  /** 0 on the base. */
  attempt: number;
  /** Which of the k repetitions. */
  round: number;
  tree: string;
  tests?: Tally;
  diagnosis?: Failure;
  violations: Violation[];
}

export interface HookEvent extends Outcome {
  kind: "hook";
  attempt: number;
  /** The tree that the hook left. */
  tree: string;
  /** The files in which that tree differs from the base, relative to the root. */
  files: string[];
  /** The end of what it printed. */
  lastLines: string[];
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
  /** `unproven`: its own command has not failed, but the run ended early, or the suite, lint or holdout failed. */
  result: "passed" | "failed" | "flaky" | "could-not-run" | "unproven";
  /** Why it could not run. */
  reason?: string;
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

/** The last call of the hook, if the run came to nothing because that call failed or changed no file. */
export function failedHookOf({ verdict, base, candidates }: Run): { hook: HookEvent; isIdle: boolean } | undefined {
  const hooks = hooksIn(candidates.at(-1)?.events ?? []);
  const hook = hooks.at(-1);
  if (!hook || !["escalated", "capped", "could-not-run"].includes(verdict)) return undefined;
  const isIdle = hook.tree === (hooks.at(-2) ?? checksIn(base)[0])?.tree;
  return isIdle || !hook.passed ? { hook, isIdle } : undefined;
}

/** It failed without reaching a test, so it says nothing about the code. */
export function reachedNoTest(event: CheckEvent): boolean {
  return neverStarted(event) || event.diagnosis?.unrunnable !== undefined;
}

/** The shell's statuses for a command that is missing or not executable. */
export function neverStarted({ exitCode }: Exit): boolean {
  return exitCode === 126 || exitCode === 127;
}

export function howItEnded({ exitCode, timedOut, shortfall }: Outcome): string {
  return shortfall ?? (timedOut ? "timed out" : `exited with ${exitCode}`);
}
