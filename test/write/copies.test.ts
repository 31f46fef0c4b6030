import { describe, expect, test } from "vitest";
import { applyReview, fix, lint, supersede } from "../../src/index.ts";
import { CONTINUITY, fact, layer, logFile, references } from "../support/layer.ts";
import { faded, mailbox, now, QUARTER } from "../support/moves.ts";

const [one, two] = [mailbox("rota.one"), mailbox("rota.two")];
const OLDER = "memory/archive/2026-Q1.md";

/** The three ways in which a writer comes to delete one of two copies. */
describe.each([
  ["live and faded, and archived", (a, b) => faded(`# C\n${a}`, { [OLDER]: b })],
  ["live and in use, and archived", (a, b) => faded(`# C\n${a}`, { [OLDER]: b, [logFile(25)]: references("a-b") })],
  ["archived twice", (a, b) => faded("# C\n", { [OLDER]: a, [QUARTER]: b })],
])("a fact that is %s", (_, layerOf) => {
  const memoryAfter = async (writer, a, b) => {
    const folder = layerOf(a, b);
    await writer({ root: folder.root, now });
    return Object.values(folder.snapshot()).join("");
  };

  test.each([
    ["a masked value", fact("a-b", `Ask ${one}.`), fact("a-b", `Ask ${two}.`)],
    ["a field", fact("a-b", "A.", { ticket: "PAY-1" }), fact("a-b", "A.", { ticket: "PAY-2" })],
    ["a masked field", fact("a-b", "A.", { owner: one }), fact("a-b", "A.", { owner: two })],
    ["their origin", fact("a-b", "A.", { created: "2025-12-01" }), fact("a-b", "A.")],
    ["being superseded", fact("a-b", "A."), fact("a-b", "A.", { tier: "superseded" })],
    ["their box", fact("a-b", "[x] A."), fact("a-b", "[ ] A.")],
  ])("keeps both copies when they differ in %s", async (_, a, b) => {
    for (const writer of [fix, applyReview]) {
      const memory = (await memoryAfter(writer, a, b)).replace(/ \| last_used: .*? \| tier: [\w-]+/g, "");
      for (const copy of [a, b]) expect(memory).toContain(copy.replace(/ \| last_used: .*? \| tier: [\w-]+/, ""));
      expect(memory.match(/id: a-b/g)).toHaveLength(2);
    }
  });

  test("becomes one copy with the fields of both when they say the same", async () => {
    const text = `Ask ${one}.`;
    const [a, b] = [fact("a-b", text, { owner: two }), fact("a-b", text, { Ticket: "PAY-1 | checked twice" })];
    for (const writer of [fix, applyReview]) {
      const footers = (await memoryAfter(writer, a, b)).match(/<!-- id: a-b.*/g);
      expect(footers.map((footer) => footer.split(/ \| | -->/))).toEqual([
        expect.arrayContaining([`owner: ${two}`, "Ticket: PAY-1", "checked twice"]),
      ]);
    }
  });
});

test("the copy in the archive learns that the live one was superseded", async () => {
  const live = fact("a-b", "A.", { tier: "superseded", "superseded-by": "c-d" });
  const folder = faded(live + fact("c-d", "C.", { tier: "core", supersedes: "a-b" }), { [OLDER]: fact("a-b", "A.") });
  await fix({ root: folder.root, now });
  expect(folder.read(OLDER)).toBe(live);
});

test("a thread file's other text is archived even where the thread already is", async () => {
  const thread = fact("a-b", "[x] A.", { tier: "archived" });
  const folder = faded("# C\n", { "memory/open-threads/thread-a-b.md": `${thread}\nLessons.\n`, [OLDER]: thread });
  await fix({ root: folder.root, now });
  expect(folder.read(OLDER)).toBe(`> Lessons.\n\n${thread}`);
});

test("two live copies are not called the same when deleting one would lose something", async () => {
  for (const [other, cure] of [
    [fact("a-b", `Ask ${one}.`), "delete either"],
    [fact("a-b", `Ask ${two}.`), "Merge the two"],
    [fact("a-b", `Ask ${one}.`, { ticket: "PAY-1" }), "Merge the two"],
  ]) {
    const { root } = layer({ [CONTINUITY]: fact("a-b", `Ask ${one}.`) + other });
    expect((await lint({ root, rules: ["duplicate-id"] })).findings[0].message).toContain(cure);
  }
});

test("supersede adds to a list of ids without rewriting it", async () => {
  const supersedes = `\`a-b\` (agreed with ${one})`;
  const folder = layer({ [CONTINUITY]: fact("a-b") + fact("c-d") + fact("e-f", "E.", { supersedes }) });
  await supersede({ root: folder.root, now, id: "c-d", by: "e-f" });
  expect(folder.read(CONTINUITY)).toContain(`supersedes: ${supersedes}, c-d -->`);
});
