import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { verify as verifyFromCode } from "../../src/index.ts";
import { planRun } from "../../src/verify/plan.ts";
import { project } from "../support/project.ts";
import { broken, check, fix, repair, verify } from "./support.ts";

describe("usage", () => {
  test.each([
    [[], "Nothing to run"],
    [["--tests", " "], "--tests is empty"],
    [["--tests", check, "--tests", "true"], "Join the commands with &&"],
    [["--tests", "true", "--holdout", check, "--holdout", "true"], "Join the commands with &&"],
    [["--tests", check, "--require-red"], "--require-red needs a reproduction"],
    [["--tests", check, "--fix-hook", fix], "--via bwrap, or pass --allow-unsafe-host"],
    [["--tests", check, "--fanout", "2"], "--fanout needs a --fix-hook"],
    [["--tests", check, "--timeout", "soon"], "--timeout must be a number"],
    [["--tests", check, "--out", "src/value.txt"], "as the run folder"],
  ])("%j exits 2 before anything is written", (args, message) => {
    const repo = broken();
    expect(repo.memlint("verify", ...args)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
    expect(existsSync(repo.path(".git/memlint/runs"))).toBe(false);
  });

  test("needs a git repository", () => {
    expect(project().memlint("verify", "--tests", "true")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("git init"),
    });
  });
});

describe("tiers", () => {
  const loop = { reproduction: "r", fixHook: "h", via: "bwrap" };
  test.each([
    [{ ...loop, tier: "minimal" }, [1, 1, false, 1]],
    [loop, [2, 3, false, 1]],
    [{ ...loop, tier: "thorough" }, [3, 3, true, 1]],
    [{ ...loop, tier: "full" }, [5, 1, true, 3]],
    [{ ...loop, tier: "full", k: 2, maxAttempts: 4 }, [2, 4, true, 3]],
    [{ ...loop, fanout: 2 }, [2, 1, false, 2]],
    [{ reproduction: "r", tier: "thorough" }, [3, 3, false, 1]],
    [{ ...loop, reproduction: undefined, tests: "t", tier: "thorough" }, [3, 3, false, 1]],
  ])("%j gives k, attempts, red gate and fanout of %j", (flags, expected) => {
    const { k, maxAttempts, requireRed, fanout } = planRun(flags);
    expect([k, maxAttempts, requireRed, fanout]).toEqual(expected);
  });
});

describe("the run folder", () => {
  test("loses an earlier run's patch, and never the user's files", async () => {
    const out = project({ "notes.txt": "mine" });
    await repair(broken(), fix, "--out", out.root);
    expect((await repair(broken(), "true", "--out", out.root)).runDir).toBe(out.root);
    expect(out.read("notes.txt")).toBe("mine");

    const repo = broken({ "logs/server.log": "mine" });
    expect(repo.memlint("verify", "--tests", check, "--out", ".").stderr).toContain("already holds logs");
    expect(repo.read("logs/server.log")).toBe("mine");
  });

  test("is no part of the base when it lies in the working tree", () => {
    expect(broken().json("verify", "--tests", "test ! -e out", "--out", "out").verdict).toBe("passed");
  });

  test.each(["notes", "."])("keeps the user's untracked files in the base when it is %s", (out) => {
    const repo = broken();
    repo.write({ "notes/new.txt": "mine" });
    const tests = `test -f notes/new.txt && test ! -e ${out}/run.json`;
    expect(repo.json("verify", "--tests", tests, "--out", out).verdict).toBe("passed");
  });
});

describe("envelopes", () => {
  function handOff(run, name) {
    const [text, envelope] = [run.read(name), JSON.parse(run.read(`${name}.envelope.json`))];
    const sha256 = createHash("sha256").update(text).digest("hex");
    expect(envelope).toMatchObject({
      envelope_version: "2.0",
      message_id: expect.stringMatching(/^[\da-f-]{36}$/),
      parent_id: null,
      from: { eidolon: "memlint" },
      artifact: { path: name, sha256, size_bytes: Buffer.byteLength(text) },
      integrity: { method: "sha256", value: sha256 },
    });
    expect(JSON.parse(text)).toMatchObject({
      ...envelope.from,
      kind: envelope.artifact.kind,
      status: expect.any(String),
      created_at: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:]{8}Z$/),
      thread_id: envelope.thread_id,
    });
    return {
      summary: `${envelope.performative} ${envelope.to.eidolon} ${envelope.ise.assertion_grade}`,
      ...JSON.parse(text),
    };
  }

  test("a pass is proposed", async () => {
    const repo = broken({ "test/a.test.js": "for (const name of 'abc') require('node:test')(name, () => {});" });
    const run = await repair(repo, fix, "--tests", `${check} && node --test`, "--envelope", "--k", "1");
    expect(handOff(run, "completion-report.json")).toMatchObject({
      summary: "PROPOSE idg validated",
      files_changed_count: 1,
      tests_run: 3,
      tests_passed: 3,
    });
  });

  test("a failure is escalated, unasked in a repository with ECL_VERSION", async () => {
    const run = await repair(broken({ ECL_VERSION: "2.0\n" }), "true");
    expect(handOff(run, "repair-failed-report.json")).toMatchObject({
      summary: "ESCALATE vigil self-attested",
      attempts: 1,
      failure_category: "assertion",
      last_test_command: check,
    });
    expect(existsSync(`${(await verify(broken(), "--tests", check)).runDir}/repair-failed-report.json`)).toBe(false);
  });
});

test("the text shows the failure without its control codes", () => {
  const { stdout } = broken({ "say.sh": "printf 'TypeError: \\007\\033[2Jno (src/value.txt:1)'; false" }).memlint(
    "verify",
    "--tests",
    "sh say.sh",
  );
  expect(stdout.replace(/\/\S*\/runs\/[^/]+/g, "RUN")).toBe(
    [
      "failed  `sh say.sh` exited with 1.",
      "  runtime     TypeError: no (src/value.txt:1)",
      "  at          src/value.txt:1",
      "  log         RUN/logs/base/01-tests.log",
      "  next        RUN/escalation.md\n",
    ].join("\n"),
  );
});

test("the text shows what a failed hook said, and not the tests", () => {
  const hook = "echo Starting; echo 'Not logged in' >&2; exit 1";
  const { stdout } = broken().memlint("verify", "--tests", check, "--fix-hook", hook, "--allow-unsafe-host");
  expect(stdout.replace(/\/\S*\/runs\/[^/]+/g, "RUN").split("\n")).toEqual([
    "escalated  The hook changed nothing in attempt 1, and exited with 1.",
    "  hook said   Starting",
    "              Not logged in",
    "  hook log    RUN/logs/candidate-1/01-hook.log",
    "  next        RUN/escalation.md",
    "",
  ]);
});

test("a program gets progress, and stops the run with a signal", async () => {
  const stop = new AbortController();
  const steps = [];
  const onProgress = ({ candidate, phase, outcome }) => {
    steps.push(`${candidate} ${phase} ${outcome ? outcome.passed : "started"}`);
    if (phase === "hook") stop.abort();
  };
  const options = { root: broken().root, tests: check, fixHook: "sleep 100", allowUnsafeHost: true };
  expect((await verifyFromCode({ ...options, signal: stop.signal, onProgress })).verdict).toBe("interrupted");
  expect(steps).toEqual(["0 tests started", "0 tests false", "1 hook started", "1 hook false"]);
});
