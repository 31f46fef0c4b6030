import { expect, test } from "vitest";
import { applyReview, fix, lint } from "../../src/index.ts";
import { CONTINUITY, fact, layer, logs, references } from "../support/layer.ts";

const facts = (fields) => fact("a-b") + fact("c-d") + fact("e-f", "E.", fields);
const retired = (folder) =>
  Object.values(folder.snapshot()).flatMap((text) => text.match(/(?<=id: )\S+(?= .*tier: superseded)/g) ?? []);

test.each([
  ["a-b → e-f", ["a-b"]],
  ["**`a-b`** -> `e-f` (archived); [[c-d]] (invalidated).", ["a-b", "c-d"]],
  ["a-b → c-d → e-f", ["a-b", "c-d"]],
  ["redirect aspect of `a-b` / `c-d` → `e-f`", []],
  ["a-b / c-d → e-f", []],
  ["a-b (the redirects) → e-f", []],
  ["a-b → e-f (only for admin pages)", []],
  ["a-b → e-f — in part", []],
  ["a-b → e-f, but its limits still hold", []],
  ["partly, a-b → e-f", []],
  ["a-b (invalidated for Windows)", []],
  ["~~a-b → e-f~~", []],
])("a log that says `Superseded: %s` retires %j", async (entry, ids) => {
  for (const writer of [fix, applyReview]) {
    const folder = layer({ [CONTINUITY]: facts(), ...logs(1, { 1: references(`Superseded: ${entry}`) }) });
    await writer({ root: folder.root });
    expect(retired(folder)).toEqual(ids);
  }
});

test.each([
  ["a-b, c-d", ["a-b", "c-d"]],
  ["a-b and c-d", ["a-b", "c-d"]],
  ["a-b c-d", ["a-b", "c-d"]],
  ["a-b (the redirects)", []],
  ["part of a-b", []],
])("a footer that says `supersedes: %s` retires %j", async (supersedes, ids) => {
  const folder = layer({ [CONTINUITY]: facts({ supersedes }) });
  await fix({ root: folder.root });
  expect(retired(folder)).toEqual(ids);
});

test("what needs judgement is reported with the command that settles it", async () => {
  const { root } = layer({ [CONTINUITY]: facts(), ...logs(1, { 1: references("Superseded: a-b → e-f (in part)") }) });
  expect((await lint({ root, rules: ["one-sided-supersession"] })).findings).toMatchObject([
    { id: "a-b", fixable: false, message: expect.stringContaining("`memlint supersede a-b --by e-f`") },
  ]);
});
