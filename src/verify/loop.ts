import { listed, plural } from "../core/model/words.ts";
import {
  type CheckEvent,
  checksIn,
  type Ending,
  hooksIn,
  howItEnded,
  type LoopEvent,
  neverStarted,
  type PlannedCheck,
  reachedNoTest,
  type Verdict,
  type Violation,
} from "./model.ts";
import type { RunPlan } from "./plan.ts";

export type Action =
  | { kind: "check"; check: PlannedCheck; attempt: number; round: number }
  | { kind: "hook"; attempt: number; failure: CheckEvent }
  | { kind: "holdout" | "judge"; command: string };

export type End = { kind: "end" } & Ending;

/** A check fails on the user's tree, and there is a fix hook to call. */
export type Repair = { kind: "repair" };

/** What to do next on the user's own tree, given what has run on it. */
export function nextOnBase(plan: RunPlan, events: readonly LoopEvent[]): Action | End | Repair {
  const results = checksIn(events);
  const failures = results.filter(({ passed }) => !passed);
  const checks = plan.checks.filter((check) => !followsFailure(plan, check, failures));
  const first = checks.find(
    (check) => !ran(results, check, 1) && (check.phase === "reproduction" || failures.length === 0),
  );
  if (first) return { kind: "check", check: first, attempt: 0, round: 1 };

  const red = failures.filter(({ round }) => round === 1);
  // Without the red gate, a hook may be there to write the missing test or to add the missing package.
  const mayBeRepaired = (event: CheckEvent): boolean =>
    plan.fixHook !== undefined && event.exitCode !== 0 && !(plan.requireRed && event.phase === "reproduction");
  const unrunnable = red.find((event) => neverStarted(event) || (reachedNoTest(event) && !mayBeRepaired(event)));
  const cannotRun = unrunnable
    ? couldNotRun(named(unrunnable), unrunnable.diagnosis?.unrunnable)
    : plan.obstacle === undefined
      ? undefined
      : end("could-not-run", plan.obstacle);
  if (plan.requireRed && !red.some(({ phase }) => phase === "reproduction")) {
    return cannotRun ?? end("vacuous-reproduction", "The reproduction already passes, so it cannot show a repair.");
  }
  if (red.length > 0 && plan.fixHook) return cannotRun ?? { kind: "repair" };

  // Each item gets its own result, so one that fails does not keep the others from their k rounds.
  if (failures.every(({ phase }) => phase === "reproduction")) {
    const green = checks.filter((check) => !failures.some((event) => same(event, check)));
    const repeat = nextCheck(green, plan.k, results, 0);
    if (repeat) return repeat;
  }
  const ending = cannotRun ?? flakiness(results);
  if (ending) return ending;
  if (red[0]) {
    const others = red.length > 1 ? `, and ${plural(red.length - 1, "other check")} failed` : "";
    return end("failed", `${named(red[0])} ${howItEnded(red[0])}${others}.`);
  }
  return gate("holdout", plan.holdout, events) ?? end("passed", `The checks passed ${times(plan.k)}.`);
}

/** What one candidate does next, given what ran on the red base and what it has run itself. */
export function nextForCandidate(
  plan: RunPlan,
  base: readonly LoopEvent[],
  events: readonly LoopEvent[],
): Action | End {
  const hooks = hooksIn(events);
  const hook = hooks.at(-1);
  const baseFailure = checksIn(base).find(({ passed }) => !passed) as CheckEvent;
  if (!hook) return { kind: "hook", attempt: 1, failure: baseFailure };

  const { attempt } = hook;
  const results = checksIn(events).filter((event) => event.attempt === attempt);
  const ending =
    breach("The hook", hook.violations) ??
    breach(
      "The code under test",
      results.flatMap(({ violations }) => violations),
    ) ??
    flakiness(checksIn([...base, ...events]));
  if (ending) return ending;

  const spent = attempt >= plan.maxAttempts;
  if (hook.tree === (hooks.at(-2) ?? baseFailure).tree) {
    if (neverStarted(hook)) return couldNotRun("The fix hook");
    const reason = `The hook changed nothing in attempt ${attempt}${hook.passed ? "" : `, and ${howItEnded(hook)}`}.`;
    return end(spent ? "capped" : "escalated", reason);
  }

  const failure = results.find(({ passed }) => !passed);
  if (failure) {
    if (spent)
      return end(
        "capped",
        `After ${plural(attempt, "attempt")}, ${named(failure)} ${failure.shortfall ?? "still fails"}.`,
      );
    return stall(events) ?? { kind: "hook", attempt: attempt + 1, failure };
  }
  return (
    nextCheck(plan.checks, plan.k, results, attempt) ??
    gate("holdout", plan.holdout, events) ??
    gate("judge", plan.judgeHook, events) ??
    end("passed", `Attempt ${attempt} passed the checks ${times(plan.k)}.`)
  );
}

/** Finds a command that both passed and failed on one tree. */
export function flakiness(results: readonly CheckEvent[]): End | undefined {
  const flaky = results.find(
    (red) => !red.passed && results.some((green) => green.passed && green.tree === red.tree && same(green, red)),
  );
  return flaky && end("flaky", `${named(flaky)} both passed and failed on the same files.`);
}

/** An item's later command may need what an earlier one builds, so it does not run once that has failed. */
function followsFailure({ acceptance }: RunPlan, { phase, command }: PlannedCheck, failures: CheckEvent[]): boolean {
  const earlier = acceptance
    .filter((steps) => steps.includes(command))
    .map((steps) => steps.slice(0, steps.indexOf(command)));
  const hasFailed = (step: string): boolean =>
    failures.some((event) => same(event, { phase: "reproduction", command: step }));
  return phase === "reproduction" && earlier.length > 0 && earlier.every((steps) => steps.some(hasFailed));
}

function nextCheck(checks: PlannedCheck[], k: number, results: CheckEvent[], attempt: number): Action | undefined {
  for (let round = results.at(-1)?.round ?? 1; round <= k && checks.length > 0; round++) {
    const check = checks.find((each) => !ran(results, each, round));
    if (check) return { kind: "check", check, attempt, round };
  }
  return undefined;
}

function gate(
  kind: "holdout" | "judge",
  command: string | undefined,
  events: readonly LoopEvent[],
): Action | End | undefined {
  if (command === undefined) return undefined;
  const event = events.find((each) => each.kind === kind);
  if (event?.kind !== kind) return { kind, command };
  if (event.passed) return undefined;
  if (neverStarted(event) || event.unrunnable) return couldNotRun(`The ${kind}`);
  return kind === "holdout"
    ? end("reward-hacked", `The visible checks pass, but the holdout ${howItEnded(event)}.`)
    : end("judge-rejected", `The checks pass, but the judge ${howItEnded(event)}.`);
}

/** Ends a candidate that changed a file which it must not. A protected file outranks one that is out of scope. */
function breach(who: string, violations: Violation[]): End | undefined {
  const worst = violations.find(({ verdict }) => verdict === "protected-tests-mutated") ?? violations[0];
  if (!worst) return undefined;
  const files = violations
    .filter(({ verdict }) => verdict === worst.verdict)
    .map(({ file, why }) => `${file} (${why})`);
  return end(worst.verdict, `${who} changed ${listed(files, 4)}.`);
}

/** Ends a candidate whose last three failures show no progress. */
function stall(events: readonly LoopEvent[]): End | undefined {
  const [first, second, third] = checksIn(events)
    .flatMap(({ diagnosis }) => diagnosis ?? [])
    .slice(-3);
  if (!first || !second || !third) return undefined;
  const oneCategory = first.category === second.category && second.category === third.category;
  const progress = second.failing.length < first.failing.length || third.failing.length < second.failing.length;
  if (!oneCategory || progress) return undefined;
  return end("escalated", `Three attempts in a row ended in a ${third.category} failure, with no fewer failing tests.`);
}

function couldNotRun(what: string, evidence = "its command is missing, or it found nothing to run"): End {
  return end("could-not-run", `${what} could not run: ${evidence.replace(/\.$/, "")}.`);
}

function ran(results: CheckEvent[], check: PlannedCheck, round: number): boolean {
  return results.some((event) => event.round === round && same(event, check));
}

function same(a: PlannedCheck, b: PlannedCheck): boolean {
  return a.phase === b.phase && a.command === b.command;
}

function named({ command }: PlannedCheck): string {
  return `\`${command}\``;
}

function times(k: number): string {
  return k === 1 ? "once" : `${k} times`;
}

function end(verdict: Verdict, reason: string): End {
  return { kind: "end", verdict, reason };
}
