import fc from "fast-check";
import { expect, test } from "vitest";
import { nextForCandidate, nextOnBase } from "../../src/verify/loop.ts";
import { planRun } from "../../src/verify/plan.ts";

const plans = fc
  .record({
    k: fc.integer({ min: 1, max: 3 }),
    maxAttempts: fc.integer({ min: 1, max: 5 }),
    requireRed: fc.boolean(),
    lintHook: fc.subarray(["lint"]),
    holdout: fc.constantFrom("holdout", undefined),
    judgeHook: fc.constantFrom("judge", undefined),
  })
  .map((flags) => planRun({ ...flags, regression: "old", reproduction: "new", fixHook: "fix", via: "bwrap" }));

/** What the world answers to each action, whatever it was. */
const answers = fc.infiniteStream(
  fc.record({
    passed: fc.constantFrom(true, true, true, true, false),
    tree: fc.constantFrom("base", "a", "b", "c", "d"),
    breach: fc.constantFrom(true, ...Array(20).fill(false)),
  }),
);

function play(next, world, events = []) {
  let tree = "base";
  for (let action = next(events); ; action = next(events)) {
    if (action.kind === "end" || action.kind === "repair") return { ...action, events, tree };
    const answer = world.next().value;
    if (action.kind === "hook") tree = answer.tree;
    events.push({
      ...action,
      ...action.check,
      tree,
      passed: answer.passed,
      exitCode: answer.passed ? 0 : 1,
      diagnosis: action.check && !answer.passed ? { category: "assertion", failing: [] } : undefined,
      violations: answer.breach && action.attempt ? [{ verdict: "out-of-scope", file: "x", why: "y" }] : [],
    });
    expect(events.length).toBeLessThan(100);
  }
}

test("whatever the commands answer, the loop ends within its cap and passes only a repair that earned it", () => {
  const verdicts = new Set();
  const property = fc.property(plans, answers, (plan, world) => {
    const base = play((events) => nextOnBase(plan, events), world);
    const { verdict, events, tree } =
      base.kind === "end" ? base : play((own) => nextForCandidate(plan, base.events, own), world);
    verdicts.add(verdict);
    expect(events.filter(({ kind }) => kind === "hook").length).toBeLessThanOrEqual(plan.maxAttempts);
    if (verdict !== "passed") return;

    const onTree = [...new Set([...base.events, ...events])].filter(
      (event) => event.tree === tree && event.kind !== "hook",
    );
    expect(onTree.filter(({ passed }) => !passed)).toEqual([]);
    expect(events.flatMap(({ violations }) => violations)).toEqual([]);
    const round = plan.checks.map(({ command }) => command);
    const gates = [plan.holdout, base.kind === "repair" && plan.judgeHook].filter(Boolean);
    expect(onTree.map(({ command }) => command)).toEqual([...Array(plan.k).fill(round).flat(), ...gates]);
    if (plan.requireRed) expect(base.events.find(({ command }) => command === "new").passed).toBe(false);
  });
  fc.assert(property, { seed: 6, numRuns: 2000 });
  // All but interrupted, could-not-run, failed and protected-tests-mutated, which this world cannot give.
  expect(verdicts.size).toBe(8);
});
