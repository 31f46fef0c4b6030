import { createHash, randomUUID } from "node:crypto";
import { packageVersion } from "../core/host/package.ts";
import type { RunFolder } from "./host/run-folder.ts";
import { attemptsOf, checksIn, lastFailureOf, type Run, winnerOf } from "./model.ts";

/**
 * Writes a report and its envelope in ECL v2, the format in which the Eidolons agents hand work to one another.
 * A pass goes to `idg`, which writes documentation, and a failure to `vigil`, which looks for its cause.
 */
export function writeHandOff(run: Run, folder: RunFolder): void {
  const { verdict, reason } = run;
  const passed = verdict === "passed";
  const kind = passed ? "completion-report" : "repair-failed-report";
  const path = `${kind}.json`;
  const from = { eidolon: "memlint", version: packageVersion() };
  const [threadId, time] = [randomUUID(), new Date().toISOString().replace(/\.\d+/, "")];
  folder.writeJson(path, {
    ...from,
    kind,
    status: passed ? "completed" : "failed",
    created_at: time,
    thread_id: threadId,
    verdict,
    reason,
    ...(passed ? completion(run) : failure(run)),
  });

  const bytes = folder.read(path);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  folder.writeJson(`${path}.envelope.json`, {
    envelope_version: "2.0",
    message_id: randomUUID(),
    thread_id: threadId,
    parent_id: null,
    from,
    to: { eidolon: passed ? "idg" : "vigil", version: "n/a" },
    performative: passed ? "PROPOSE" : "ESCALATE",
    objective: passed ? "Document the verified work." : `Find out why verification ended as ${verdict}.`,
    artifact: { kind, schema_version: "1.0", path, sha256, size_bytes: bytes.length },
    integrity: { method: "sha256", value: sha256 },
    // This `tier` is ECL's own, and has nothing to do with --tier.
    trace: { ts: time, host: "memlint", model: "none", tier: "standard" },
    ise: { assertion_grade: passed ? "validated" : "self-attested" },
  });
}

function completion(run: Run): object {
  const winner = winnerOf(run);
  const results = checksIn(winner?.events ?? run.base);
  const last = results.at(-1);
  const tallies = results
    .filter(({ phase, attempt, round }) => phase !== "lint" && attempt === last?.attempt && round === last.round)
    // A command that prints no totals is one test.
    .map(({ tests }) => tests ?? { run: 1, passed: 1 });
  return {
    files_changed_count: winner?.files.length ?? 0,
    tests_run: tallies.reduce((sum, tally) => sum + tally.run, 0),
    tests_passed: tallies.reduce((sum, tally) => sum + tally.passed, 0),
    patch: winner ? "candidate.patch" : null,
  };
}

function failure(run: Run): object {
  const failed = lastFailureOf(run);
  return {
    attempts: attemptsOf(run),
    failure_category: failed?.diagnosis?.category ?? run.verdict,
    last_test_command: (failed ?? checksIn(run.base).at(-1))?.command ?? "",
    escalation: "escalation.md",
  };
}
