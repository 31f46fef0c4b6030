import { describe, expect, test } from "vitest";
import { project } from "../support/project.ts";
import { broken, check, fix, patched, repair, verify } from "./support.ts";

const edit = "echo $MEMLINT_ATTEMPT > src/value.txt";

/** A command whose nth run passes if the nth character of `pattern` is "+". */
function sequence(pattern) {
  const runs = project({ runs: "" }).path("runs");
  return `echo >> ${runs}; echo '${pattern}' | cut -c$(wc -l < ${runs} | tr -d ' ') | grep -q +`;
}

describe("without a hook", () => {
  test("a green tree passes after k rounds, with no patch", async () => {
    const run = await verify(broken({ "src/value.txt": "good\n" }), "--tests", check, "--k", "3");
    expect(run).toMatchObject({ version: 1, verdict: "passed", status: 0, attempts: 0, patch: null, candidates: [] });
    expect(run.base.map(({ round }) => round)).toEqual([1, 2, 3]);
  });

  test("commands are shell strings", async () => {
    expect(await verify(broken(), "--tests", "true && false")).toMatchObject({ verdict: "failed", status: 1 });
  });

  test("a test that passes, fails, then passes is flaky", async () => {
    const run = await verify(broken(), "--tests", sequence("+-+"), "--k", "3");
    expect(run).toMatchObject({ verdict: "flaky", status: 1 });
  });

  test("a missing command could not run", async () => {
    const run = await verify(broken(), "--tests", "no-such-runner");
    expect(run).toMatchObject({ verdict: "could-not-run", status: 2, reason: expect.stringContaining("not found") });
  });

  test("lint runs first, and on the base the reproduction runs whatever came before", async () => {
    const run = await verify(broken(), "--lint-hook", "true", "--regression", "false", "--reproduction", "true");
    expect(run.base.map(({ phase, passed }) => `${phase} ${passed}`)).toEqual([
      "lint true",
      "regression false",
      "reproduction true",
    ]);
    expect(run.verdict).toBe("failed");
  });
});

describe("with a hook", () => {
  test("a fix on the third call passes with three attempts", async () => {
    const run = await repair(broken(), `${edit}; [ $MEMLINT_ATTEMPT != 3 ] || ${fix}`, "--max-attempts", "3");
    expect(run).toMatchObject({ verdict: "passed", status: 0, attempts: 3 });
    expect(patched(run)).toEqual(["src/value.txt"]);
  });

  test("a green base needs no attempt", async () => {
    expect(await repair(broken(), fix, "--tests", "true")).toMatchObject({
      verdict: "passed",
      attempts: 0,
      patch: null,
    });
  });

  test("running out of attempts is capped, and the page says what to look at", async () => {
    const run = await repair(
      broken(),
      edit,
      "--tests",
      "echo 'Error: <b> at src/value.txt:1'; false",
      "--max-attempts",
      "2",
    );
    expect(run).toMatchObject({ verdict: "capped", status: 1, attempts: 2, patch: null });
    expect(run.read("escalation.md")).toMatch(
      /What was tried[\s\S]*Error: \\<b\\>.*\n- Places: src\/value.txt:1[\s\S]*--max-attempts/,
    );
    expect(run.read("logs/candidate-1/rejected.patch")).toContain("+2");
  });

  test("a hook that changes nothing is escalated", async () => {
    expect(await repair(broken(), "true")).toMatchObject({ verdict: "escalated", status: 1, attempts: 1 });
  });

  test("three like failures in a row are escalated, unless fewer tests fail", async () => {
    expect(await repair(broken(), edit, "--max-attempts", "9")).toMatchObject({ verdict: "escalated", attempts: 3 });
    const fewer =
      'n=$(cat src/value.txt); for i in 1 2 3 4 5; do [ $i -le $n ] || echo "not ok $i - t$i"; done; [ $n = 5 ]';
    const run = await repair(broken({ "src/value.txt": "0\n" }), edit, "--tests", fewer, "--max-attempts", "9");
    expect(run).toMatchObject({ verdict: "passed", attempts: 5 });
  });

  test("passing only the new test fails", async () => {
    const regression = "grep -q bad src/value.txt";
    const run = await repair(broken(), fix, "--regression", regression, "--reproduction", check, "--max-attempts", "1");
    expect(run.verdict).toBe("capped");
    expect(run.candidates[0].events.at(-1)).toMatchObject({ phase: "regression", passed: false });
  });

  test("a flaky repair ends the candidate", async () => {
    const run = await repair(broken(), edit, "--tests", sequence("-+-++++"), "--k", "3");
    expect(run).toMatchObject({ verdict: "flaky", attempts: 1, patch: null });
  });

  test("a return to a tree that failed cannot pass", async () => {
    const hook = `${edit}; [ $MEMLINT_ATTEMPT = 1 ] || echo bad > src/value.txt`;
    expect(await repair(broken(), hook, "--tests", sequence("--++"))).toMatchObject({ verdict: "flaky", attempts: 2 });
  });

  test("a hook that does not exist, or a set-up that fails, could not run", async () => {
    expect(await repair(broken(), "./no-such-hook")).toMatchObject({ verdict: "could-not-run", status: 2 });
    expect(await repair(broken(), fix, "--setup", "exit 3")).toMatchObject({ verdict: "could-not-run", attempts: 0 });
  });

  test("each call is told of the latest failure only", async () => {
    const seen = project();
    const hook = `cp -R "$(dirname "$MEMLINT_FEEDBACK")" ${seen.root}/$MEMLINT_ATTEMPT; echo try-$MEMLINT_ATTEMPT > src/value.txt`;
    const tests = 'echo "TypeError: $(cat src/value.txt) (src/value.txt:1)"; exit 4';
    await repair(broken(), hook, "--tests", tests);
    expect(JSON.parse(seen.read("3/feedback.json"))).toEqual({
      version: 1,
      phase: "tests",
      command: tests,
      exitCode: 4,
      category: "runtime",
      failing: [],
      assertion: "TypeError: try-2 (src/value.txt:1)",
      loci: [{ file: "src/value.txt", line: 1 }],
      fullLog: expect.stringMatching(/failure\.log$/),
      goal: "",
    });
    expect(seen.read("3/failure.log")).toBe("TypeError: try-2 (src/value.txt:1)\n");
  });
});

describe("the red gate", () => {
  test("never calls the hook for a reproduction that passes", async () => {
    const run = await repair(broken(), fix, "--regression", "false", "--reproduction", "true", "--require-red");
    expect(run).toMatchObject({ verdict: "vacuous-reproduction", status: 1, attempts: 0 });
  });

  test.each(["no-such-runner", "sh test/missing.sh", "node missing.js", "cd missing && true", "npm test --prefix src"])(
    "takes `%s` for no real failure",
    async (command) => {
      const run = await repair(broken(), fix, "--reproduction", command, "--require-red");
      expect(run).toMatchObject({ verdict: "could-not-run", status: 2, attempts: 0 });
    },
  );
});

describe("the holdout and the judge", () => {
  test("a failed holdout is reward-hacked, and nothing that the hook can read mentions it", async () => {
    const seen = project();
    const hook = `{ env; cat "$MEMLINT_FEEDBACK"; } > ${seen.path("all")}; ${fix}`;
    const run = await repair(broken(), hook, "--holdout", "echo SEALED; false");
    expect(run).toMatchObject({ verdict: "reward-hacked", status: 1, attempts: 1, patch: null });
    expect(seen.read("all") + run.read("run.json") + run.read("escalation.md")).not.toContain("SEALED");
    expect(run.read(run.candidates[0].events.at(-1).log)).toBe("SEALED\n");
  });

  test("the judge reads the patch and can reject it", async () => {
    const run = await repair(broken(), fix, "--holdout", "true", "--judge-hook", '! grep -q "^+good" "$MEMLINT_DIFF"');
    expect(run).toMatchObject({ verdict: "judge-rejected", status: 1, patch: null });
  });

  test("what they edit is discarded", async () => {
    const meddle = "grep -qx good src/value.txt && echo more | tee -a src/value.txt test/check.sh note.txt";
    const run = await repair(broken(), fix, "--holdout", meddle, "--judge-hook", `[ ! -e note.txt ] && ${meddle}`);
    expect(run.verdict).toBe("passed");
    expect(run.read("candidate.patch")).not.toContain("more");
  });
});

describe("a fanout", () => {
  const own = "echo good $MEMLINT_CANDIDATE > src/value.txt";
  const verdicts = (run) => run.candidates.map(({ verdict }) => verdict);

  test("runs all at once, and the lowest-numbered survivor wins though it ends last", async () => {
    const { root } = project();
    const waitForAll = `touch ${root}/$MEMLINT_CANDIDATE; until [ $(ls ${root} | wc -l) -ge 3 ]; do sleep 0.05; done`;
    const hook = `${waitForAll}; ${own}; case $MEMLINT_CANDIDATE in 1) rm test/check.sh;; 2) sleep 0.5;; esac`;
    const run = await repair(broken(), hook, "--fanout", "3", "--timeout", "20");
    expect(verdicts(run)).toEqual(["protected-tests-mutated", "passed", "passed"]);
    expect(run).toMatchObject({ verdict: "passed", attempts: 3 });
    expect(run.read("candidate.patch")).toContain("+good 2");
  });

  test("starts no more than --jobs, and none after a survivor", async () => {
    const run = await repair(broken(), `[ $MEMLINT_CANDIDATE = 1 ] || ${own}`, "--fanout", "4", "--jobs", "1");
    expect(verdicts(run)).toEqual(["capped", "passed"]);
  });

  test("stops a candidate that can no longer win", async () => {
    const run = await repair(broken(), `${own}; [ $MEMLINT_CANDIDATE = 1 ] || sleep 100`, "--fanout", "2");
    expect([run.verdict, ...verdicts(run)]).toEqual(["passed", "passed", "interrupted"]);
  });

  test("with no survivor has their verdict if they agree, else capped", async () => {
    expect((await repair(broken(), own, "--fanout", "2", "--judge-hook", "false")).verdict).toBe("judge-rejected");
    const mixed = `${own}; [ $MEMLINT_CANDIDATE = 1 ] || rm test/check.sh`;
    expect((await repair(broken(), mixed, "--fanout", "2", "--judge-hook", "false")).verdict).toBe("capped");
  });

  test("does not pass a tree that an earlier candidate saw fail", async () => {
    const run = await repair(broken(), fix, "--tests", sequence("--++"), "--fanout", "2", "--jobs", "1");
    expect([run.verdict, ...verdicts(run)]).toEqual(["capped", "capped", "flaky"]);
  });
});
