import { expect, test } from "vitest";
import { lint } from "../../src/index.ts";
import { CONTINUITY, fact } from "../support/layer.ts";
import { repository } from "../support/project.ts";

const code = { "src/a.ts": "const SIZE = 10;\n", "src/b.ts": "\n" };

async function dropped(before, after) {
  const repo = repository({ ...code, ...before });
  repo.write(after);
  repo.git("add", "-A");
  const { findings } = await lint({ root: repo.root, staged: true, rules: ["dropped-guard"] });
  return findings.map(({ message }) => message.replace(" A person should agree to this before it is merged.", ""));
}

const note = (claim) => ({ "CLAUDE.md": `- Keep to it.\n  - ${claim}\n` });
const FORBID = "forbid: `eval(` in `src/**`";
const REQUIRE = "require: `SIZE = 10` in `src/a.ts`";

test.each([
  [FORBID, "nothing", "forbid: `eval(` is no longer checked"],
  [FORBID, "forbid: `eval(x)` in `src/**`", "is no longer checked"],
  [FORBID, `${FORBID}\n  <!-- memlint-disable-file forbidden-code -->`, "is no longer checked"],
  [FORBID, "forbid: `eval(` in `src/a.ts`", "no longer covers src/b.ts"],
  [FORBID, "forbid: `eval(` in `src/*.ts`", "no longer covers all of src/**"],
  [FORBID, `${FORBID}, \`!src/new.ts\``, "no longer covers all of src/new.ts"],
  [REQUIRE, "require: `SIZE = 100` in `src/a.ts`", "require: `SIZE = 10` is no longer checked"],
  [REQUIRE, "require: `SIZE = 10` in `src`", "may now be met anywhere in src"],
])("%s is weakened by %s", async (before, after, loss) => {
  expect(await dropped(note(before), note(after))).toEqual([expect.stringContaining(loss)]);
});

test.each([
  [FORBID, "forbid: `eval` in `src`, `lib`"],
  [FORBID, "forbid: `/eval\\(|exec/` in `**`"],
  ["forbid: `eval(` in `scr/**`", FORBID],
  [REQUIRE, "require: `SIZE = 10;` in `src/a.ts`"],
])("%s is kept by %s", async (before, after) => expect(await dropped(note(before), note(after))).toEqual([]));

const levels = (rules) => ({ ".memlint.json": JSON.stringify({ rules }) });

test.each([
  [
    levels({ "forbidden-code": "off" }),
    'forbidden-code was set to "off", so these are no longer checked: forbid: `eval(`.',
  ],
  [levels({ "forbidden-code": "info" }), "no longer reported as errors"],
  [{ ...levels({ "dropped-guard": "off" }), ...note("nothing") }, "is no longer checked"],
  [{ ".memlint.json": '{ "notes": ["!CLAUDE.md"] }', "AGENTS.md": "# Notes\n" }, "is no longer checked"],
])("the configuration %j drops a guard", async (after, loss) => {
  expect(await dropped(note(FORBID), after)).toEqual([expect.stringContaining(loss)]);
});

test.each([
  [{}, levels({ "required-code": "off" })],
  [levels({ "forbidden-code": "off" }), levels({ "forbidden-code": "warning" })],
  [levels({ "dropped-guard": "off" }), note("nothing")],
])("from %j to %j no guard is reported", async (before, after) => {
  expect(await dropped({ ...note(FORBID), ...before }, after)).toEqual([]);
});

test("the baseline may accept a violation that was there, or one of a new claim, but not a new one", async () => {
  const baseline = { ".memlint-baseline.json": '{ "version": 1, "accepted": ["forbidden-code src/b.ts eval("] }' };
  const violation = { "src/b.ts": "eval(x)\n" };
  expect(await dropped(note(FORBID), { ...violation, ...baseline })).toEqual([
    "The baseline now accepts a new violation of forbid: `eval(`, at src/b.ts:1.",
  ]);
  expect(await dropped({ ...note(FORBID), ...violation }, baseline)).toEqual([]);
  expect(await dropped({ ...note("nothing"), ...violation }, { ...note(FORBID), ...baseline })).toEqual([]);
});

test("a claim may move to a fact, and follow its folder", async () => {
  const moved = { "CLAUDE.md": null, [CONTINUITY]: fact("no-eval", "No.\n  - forbid: `eval(` in `lib/**`") };
  expect(await dropped(note(FORBID), { ...moved, "src/a.ts": null, "src/b.ts": null, "lib/a.ts": "\n" })).toEqual([]);
});

test("an invariant may be reworded, but not retired, removed or demoted", async () => {
  const under = (heading, facts) => `## ${heading}\n\n${facts}\n`;
  const before = [fact("one-a", `A.\n  - ${FORBID}`), fact("one-b"), fact("one-c"), fact("one-d")];
  const after = [fact("one-a", `A.\n  - ${FORBID}`, { tier: "superseded" }), fact("one-d", "In other words.")];
  expect(
    await dropped(
      { [CONTINUITY]: under("Architectural Invariants", before.join("")) },
      { [CONTINUITY]: under("Architectural Invariants", after.join("")) + under("Conventions", fact("one-c")) },
    ),
  ).toEqual([
    "The invariant one-b was removed.",
    "The invariant one-a was superseded: forbid: `eval(` is no longer checked.",
    "The invariant one-c is now an ordinary fact.",
  ]);
});
