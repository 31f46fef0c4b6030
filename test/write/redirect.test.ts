import { expect, test } from "vitest";
import { applyReview, archive, fix } from "../../src/index.ts";
import { CONTINUITY, fact, findings, logFile, references, vision } from "../support/layer.ts";
import { faded, linksOf, now, QUARTER } from "../support/moves.ts";

const THREAD = "memory/open-threads/thread-a-b.md";

test("links to a thread's file follow it to the archive and back, from every file", async () => {
  const linking = {
    [CONTINUITY]: `${fact("c-d", '[a](open-threads/thread-a-b.md) [b] <a href="./open-threads/thread-a-b.md">c</a>', { tier: "core" })}- [ ] No footer: [d](open-threads/thread-a-b.md)\n\n[b]: open-threads/thread-a-b.md\n`,
    "memory/open-threads/thread-e-f.md": fact("e-f", "[ ] After [a](thread-a-b.md)"),
    "memory/vision.md": `${vision()["memory/vision.md"]}\n[a](open-threads/thread-a-b.md)\n`,
    "memory/archive/2026-Q1.md": "[a](../open-threads/thread-a-b.md)\n",
    "docs/guide/plan.md": "See [a](../../memory/open-threads/thread-a-b.md).\r\n",
    "CLAUDE.md": "[a](memory/open-threads/thread-a-b.md)\n",
    [logFile(3)]: `[a](../open-threads/thread-a-b.md)\n\n${references("(none)")}`,
  };
  const folder = faded("", { ...linking, [THREAD]: fact("a-b", "[x] Done") });
  const targets = () =>
    new Set(Object.keys(linking).flatMap((file) => linksOf(folder, file).map((link) => link.split(" → ")[1])));

  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(targets()).toEqual(new Set([`${QUARTER}#a-b`]));
  expect(folder.read(QUARTER)).toContain('\n\n<a id="a-b"></a>\n\n- [x] Done\n');
  expect(await findings(folder, { rules: ["broken-link"] })).toEqual([]);

  await archive({ root: folder.root, now, ids: ["a-b"], restore: true });
  expect(targets()).toEqual(new Set([THREAD]));
  expect(folder.read("docs/guide/plan.md")).toBe(linking["docs/guide/plan.md"]);
  expect(folder.read(QUARTER)).not.toContain("a-b");
});

test.each([
  ["[a](/memory/open-threads/thread-a-b.md)", `[a](/${QUARTER}#a-b)`],
  ['[a](<open-threads/thread%2Da-b.md> "T")', '[a](<archive/2026-Q3.md#a-b> "T")'],
  ["[a](open-threads/thread\\-a-b.md?plain=1)", "[a](archive/2026-Q3.md#a-b)"],
  ["`[a](open-threads/thread-a-b.md)`", "`[a](open-threads/thread-a-b.md)`"],
])("%s becomes %s", async (before, after) => {
  const folder = faded(`${before}\n`, { [THREAD]: fact("a-b", "[x] Done") });
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(folder.read(CONTINUITY)).toBe(`${after}\n`);
});

test("--fix follows a link that another branch made to a thread since archived", async () => {
  const folder = faded("# C\n", { [THREAD]: fact("a-b", "[x] Done") });
  await archive({ root: folder.root, now, ids: ["a-b"] });
  folder.write({ [CONTINUITY]: fact("c-d", "[a](open-threads/thread-a-b.md)"), "CLAUDE.md": `[a](${THREAD})\n` });
  await fix({ root: folder.root, now, rules: ["broken-link"] });
  expect([folder.read(CONTINUITY), folder.read("CLAUDE.md")]).toEqual([
    fact("c-d", "[a](archive/2026-Q3.md#a-b)"),
    `[a](${QUARTER}#a-b)\n`,
  ]);
  expect(folder.read(QUARTER)).toContain('<a id="a-b"></a>');
});

test("a note's link from the root, or in Cursor's form, keeps that form", async () => {
  const note = ".cursor/rules/plan.mdc";
  const folder = faded("# C\n", { [THREAD]: fact("a-b", "[x] Done"), [note]: `[a](${THREAD}) [b](mdc:${THREAD})\n` });
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(folder.read(note)).toBe(`[a](${QUARTER}#a-b) [b](mdc:${QUARTER}#a-b)\n`);
});

test("threads that link to each other and to their own headings are archived together", async () => {
  const folder = faded(
    fact("e-f", "[a](open-threads/thread-a-b.md#why-so) [b](open-threads/thread-c-d.md#notes)", { tier: "core" }),
    {
      [THREAD]: `${fact("a-b", "[x] [other](thread-c-d.md) [own](#why-so)")}\n## Why so?\n\n## Notes\n`,
      "memory/open-threads/thread-c-d.md": `${fact("c-d", "[x] [back](thread-a-b.md)")}\n## Notes\n`,
    },
  );
  await applyReview({ root: folder.root, now });
  expect(linksOf(folder, CONTINUITY)).toEqual([`a → ${QUARTER}#why-so`, `b → ${QUARTER}#c-d`]);
  expect(linksOf(folder, QUARTER)).toEqual([
    `other → ${QUARTER}#c-d`,
    `own → ${QUARTER}#why-so`,
    `back → ${QUARTER}#a-b`,
  ]);
  expect(folder.read(QUARTER).match(/<a id=.*/g)).toEqual(['<a id="a-b"></a>', '<a id="c-d"></a>']);
});

test("a link to an anchor inside a fact follows the fact", async () => {
  const folder = faded(
    `## Notes\n\n${fact("c-d", "[a](#spot) [b](#notes)", { tier: "core" })}${fact("a-b", '<a name="spot"></a>Old.')}`,
    { "README.md": "[c](memory/continuity.md#spot)\n" },
  );
  const links = () => [...linksOf(folder, CONTINUITY), ...linksOf(folder, "README.md")];
  const before = links();
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(links()).toEqual([`a → ${QUARTER}#spot`, `b → ${CONTINUITY}#notes`, `c → ${QUARTER}#spot`]);
  await archive({ root: folder.root, now, ids: ["a-b"], restore: true });
  expect(links()).toEqual(before);
});

test("a wiki link to a thread's file still names the thread once it is archived", async () => {
  const folder = faded(fact("c-d", "[[thread-a-b]]", { tier: "core" }), { [THREAD]: fact("a-b", "[x] Done") });
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(await findings(folder, { rules: ["broken-link"] })).toEqual([]);
});
