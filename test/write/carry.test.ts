import { expect, test } from "vitest";
import { archive, fix } from "../../src/index.ts";
import { CONTINUITY, fact, findings, footer } from "../support/layer.ts";
import { faded, linksOf, now, QUARTER } from "../support/moves.ts";

test.each([
  ["inline", '[a](notes.md "Title") [b](<my notes.md>) [c](../src/(shop)/a.ts) [d](a&amp;b.md)', ""],
  ["image", "![a [b] c](img/a.png) [![d](img/d.png)](notes.md)", ""],
  ["wrapped", "[a\n  b](\n  notes.md)", ""],
  ["anchor", "[a](#notes)", ""],
  [
    "reference",
    "[a][One] [two][] [Three  words] ![d][one]",
    "[one]: a.md\n[two]: <b c.md> 'T'\n  [three words]:\n  c.md",
  ],
  ["definition in a quote", "[a][one]", "> [one]: a.md"],
  [
    "footnote",
    "Why[^1]",
    "[^1]: First [a](a.md).\n\n    Second[^deep].\n\n[^deep]: See [b] again[^deep].\n\n[b]: b.md",
  ],
  ["inner definition", "[a][one]\n\n  [one]: a.md\n", ""],
  ["HTML", `<a href="a.md">a</a> <img alt="x > y" SRC='b.png'>`, ""],
  ["HTML block", 'Plan:\n\n  <p align="center">\n  <img src="a.png">\n  </p>\n', ""],
  ["table", "Plan:\n\n  | a |\n  |---|\n  | [b](b.md) |\n", ""],
])("a link keeps its target, to the archive and back: %s", async (_, text, definitions) => {
  const folder = faded(`## Notes\n\n${fact("a-b", text)}\n## End\n\n${definitions}\n`);
  const links = linksOf(folder, CONTINUITY).sort();
  expect(links.length).toBeGreaterThan(0);
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(linksOf(folder, QUARTER).sort()).toEqual(links);
  await archive({ root: folder.root, now, ids: ["a-b"], restore: true });
  expect(linksOf(folder, CONTINUITY).sort()).toEqual(links);
  expect(folder.read(CONTINUITY).replace(/ \| last_used.*/, "")).toBe(
    `## Notes\n\n${fact("a-b", text)}\n## End\n\n${definitions}\n`.replace(/ \| last_used.*/, ""),
  );
});

test("srcset and unquoted attributes are adjusted, and code, comments and absolute targets are not", async () => {
  const same = '`[a](a.md)` <!-- <a href="a.md"> --> [b](/b.md) [c](mailto:c) \\[d](d.md)';
  const folder = faded(`# C\n${fact("a-b", `<img src=a.png srcset="a.png 1x, b.png 2x"> ${same}`)}`);
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(folder.read(QUARTER)).toContain(`- <img src="../a.png" srcset="../a.png 1x, ../b.png 2x"> ${same}\n`);
});

test("links are found in a file with a byte order mark, CRLF, emoji and no-break spaces", async () => {
  const text = `\uFEFF${fact("a-b", "🎉\u00a0[a](ä.md) [b][B][^1]")}\n[b]: b.md\n\n[^1]: 🎉 [c](c.md)`;
  const folder = faded(text.replaceAll("\n", "\r\n"));
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(linksOf(folder, QUARTER).map((link) => link.split(" → ")[1])).toEqual([
    "memory/ä.md",
    "memory/b.md",
    "🎉 c",
    "memory/c.md",
  ]);
});

test("a label that means something else in the archive gets a suffix, and loses it on the way back", async () => {
  const thread = (id) =>
    `${fact(id, "[x] See [spec] and [more][spec][^1].")}\n[spec]: ${id}.txt\n\n[^1]: Note of ${id}.\n`;
  const folder = faded("# C\n", {
    "memory/open-threads/thread-a-b.md": thread("a-b"),
    "memory/open-threads/thread-c-d.md": thread("c-d"),
    [QUARTER]: "Words in brackets stay words: [spec].\n",
  });
  const links = ["a-b", "c-d"].map((id) => linksOf(folder, `memory/open-threads/thread-${id}.md`));
  await archive({ root: folder.root, now, ids: ["a-b", "c-d"] });
  expect(linksOf(folder, QUARTER)).toEqual(links.flat());
  await archive({ root: folder.root, now, ids: ["c-d"], restore: true });
  expect(folder.read("memory/open-threads/thread-c-d.md")).toContain("See [spec] and [more][spec][^1].");
  expect(linksOf(folder, "memory/open-threads/thread-c-d.md")).toEqual(links[1]);
});

test("a definition inside a fact stays for the text that still uses it", async () => {
  const stays = fact("c-d", "[b][one][^1]", { tier: "core" });
  const folder = faded(`${stays}${fact("a-b", "[a][one]\n\n  [one]: a.md\n\n  [^1]: Note.\n")}`);
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(linksOf(folder, CONTINUITY)).toEqual(["b → memory/a.md", "note → Note."]);
  expect(linksOf(folder, QUARTER)).toEqual(["a → memory/a.md"]);
});

test("a move that was interrupted is finished although its links were adjusted", async () => {
  const live = `${fact("a-b", '<img src="a.png"> [b] [c](<c d.md>)[^1]')}\n[b]: b.md\n\n[^1]: Note.\n`;
  const folder = faded(live, { [QUARTER]: "[b]: other.md\n\n[^1]: Other.\n" });
  await archive({ root: folder.root, now, ids: ["a-b"] });
  const finished = folder.snapshot();
  folder.write({ [CONTINUITY]: live });
  await fix({ root: folder.root, now });
  expect(folder.snapshot()).toEqual(finished);
});

test("a suppression comment does not take along the HTML between it and its fact", async () => {
  const folder = faded(`<!-- memlint-disable overdue -->\n\n<details>\n\n- A.\n  ${footer("a-b")}\n\n</details>\n`);
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(folder.read(CONTINUITY)).toContain("<details>\n\n</details>\n");
  expect(await findings(folder, { rules: ["both"] })).toEqual([]);
});
