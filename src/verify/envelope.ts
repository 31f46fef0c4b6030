import { attemptsOf, checksIn, lastFailureOf, type Run, winnerOf } from "./model.ts";

/** What a run hands to the next agent under ECL v2. */
export interface HandOff {
  kind: "completion-report" | "repair-failed-report";
  report: Record<string, unknown>;
}

/** What an envelope needs from outside. */
export interface Stamp {
  messageId: string;
  threadId: string;
  time: string;
  version: string;
  artifact: { path: string; sha256: string; size_bytes: number };
}

export function handOffOf(run: Run): HandOff {
  const { verdict, reason } = run;
  if (verdict !== "passed") {
    const failure = lastFailureOf(run);
    return {
      kind: "repair-failed-report",
      report: {
        verdict,
        reason,
        attempts: attemptsOf(run),
        failure_category: failure?.diagnosis?.category ?? verdict,
        last_test_command: (failure ?? checksIn(run.base).at(-1))?.command ?? null,
        escalation: "escalation.md",
      },
    };
  }
  const winner = winnerOf(run);
  const results = checksIn(winner?.events ?? run.base);
  const last = results.at(-1);
  const counts = results
    .filter(({ phase, attempt, round }) => phase !== "lint" && attempt === last?.attempt && round === last.round)
    // A command that prints no totals is one test.
    .map(({ tests }) => tests ?? { run: 1, passed: 1 });
  return {
    kind: "completion-report",
    report: {
      verdict,
      reason,
      files_changed_count: winner?.files.length ?? 0,
      tests_run: counts.reduce((sum, count) => sum + count.run, 0),
      tests_passed: counts.reduce((sum, count) => sum + count.passed, 0),
      patch: winner ? "candidate.patch" : null,
    },
  };
}

export function envelopeFor({ kind, report }: HandOff, stamp: Stamp): Record<string, unknown> {
  const passed = kind === "completion-report";
  return {
    envelope_version: "2.0",
    message_id: stamp.messageId,
    thread_id: stamp.threadId,
    parent_id: null,
    from: { eidolon: "memlint", version: stamp.version },
    to: { eidolon: passed ? "idg" : "vigil", version: "n/a" },
    performative: passed ? "PROPOSE" : "ESCALATE",
    objective: passed ? "Document the verified work." : `Find out why verification ended as ${report.verdict}.`,
    artifact: { kind, schema_version: "1.0", ...stamp.artifact },
    integrity: { method: "sha256", value: stamp.artifact.sha256 },
    // `tier` is ECL's, which has nothing to do with --tier. memlint holds no model.
    trace: { ts: stamp.time, host: "memlint", model: "none", tier: "standard" },
    ise: { assertion_grade: passed ? "validated" : "self-attested" },
  };
}
