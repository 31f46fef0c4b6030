import { readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { toString as textOfNode } from "mdast-util-to-string";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { describe, expect, test } from "vitest";
import { generateLayer } from "../../../bench/generate.ts";
import { roleOf } from "../../../src/core/model/layout.ts";
import { oneLine } from "../../../src/core/model/words.ts";
import { documentOf, isUnclosedFence, readDocument } from "../../../src/core/parse/document.ts";
import { parseFile, readInRole } from "../../../src/core/parse/file.ts";
import { findDestinations } from "../../../src/core/parse/references.ts";
import { blocksOfTree } from "../../../src/core/parse/remark.ts";
import { indexText } from "../../../src/core/parse/text.ts";
import { lint, loadGraph } from "../../../src/index.ts";
import { CONTINUITY, corpus, fact, logFile, references } from "../../support/layer.ts";
import { markdown } from "../../support/markdown.ts";
import { repository } from "../../support/project.ts";

// GFM moves a paragraph's start past its checkbox. memlint reads boxes itself, since it knows more marks than two.
const remark = unified()
  .data("micromarkExtensions", [{ disable: { null: ["tasklistCheck"] } }])
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false })
  .freeze();
const direct = (_key, parse) => parse();

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

/** The document as one call of remark on the whole, unchanged text sees it. */
function wholeDocument(source) {
  const tree = remark.parse(source);
  const doc = documentOf(indexText(source), blocksOfTree(tree), direct);
  const kinds = { inlineCode: "code", delete: "struck" };
  const spans = nodesOf(tree).filter(({ type }) => kinds[type]);
  const isInside = (offset, ...types) =>
    doc.leafAt(offset)?.block.type === "code" ||
    spans.some(
      ({ type, position }) =>
        types.includes(kinds[type]) && position.start.offset < offset && offset < position.end.offset,
    );
  return { ...doc, isInside, tree, words: wordsOf };
}

function wordsOf(markdown) {
  const tree = remark.parse(`x ${oneLine(markdown.slice(0, 2000))}`);
  for (const node of nodesOf(tree)) if (node.type === "html") node.value = node.value.replace(/^<!--.*/s, "");
  return oneLine(textOfNode(tree).slice(2));
}

function expectSameModel(path, source, doc = wholeDocument(source)) {
  expect(parseFile(path, roleOf(path), source, direct)).toEqual(readInRole(path, roleOf(path), source, () => doc));
  // Both sides above find links with the same code, so these are compared with the tree itself.
  const local = (urls) => urls.filter((url) => url && !/^(?:https?|mailto):/.test(url)).sort();
  const found = findDestinations(readDocument(source, direct));
  expect(local(found.map(({ url }) => url))).toEqual(local(nodesOf(doc.tree).map(({ url }) => url)));
  for (const { start, end, url } of found)
    expect(remark.parse(`[x]: <${source.slice(start, end)}>`).children[0].url).toBe(url);
}

const textFrom = (...scraps) =>
  fc.array(fc.constantFrom(...scraps), { maxLength: 14, size: "max" }).map((parts) => parts.join(""));
const runs = { seed: 7, numRuns: Number(process.env.MEMLINT_RUNS ?? 150) };

describe("a shape reads as its text does", () => {
  const doc = readDocument("", direct);

  test("for display text", () => {
    const text = textFrom(
      ..."* ** _ __ ` `` ~~ \\ x a_b . ( ) [ ] é &amp; <b> < > <!-- --> <a:b>".split(" "),
      " ",
      " ",
      "two words",
    );
    fc.assert(
      fc.property(text, (source) => {
        expect(doc.words(source)).toBe(wordsOf(source));
      }),
      runs,
    );
  });

  test("for code spans", () => {
    const code = (spans) => spans.filter(({ type }) => /code/i.test(type));
    fc.assert(
      fc.property(textFrom("`", "`", "``", "\\", "a", " ", "<b c='", "'>", "<i>", "[l](", ")", "~~"), (text) => {
        const doc = readDocument(`x ${text}`, direct);
        expect(code(doc.spans(doc.leaves[0])).map(({ start, end }) => [start, end])).toEqual(
          code(nodesOf(remark.parse(doc.source))).map(({ position }) => [position.start.offset, position.end.offset]),
        );
      }),
      runs,
    );
  });

  test("for the cells of a row", () => {
    fc.assert(
      fc.property(textFrom("|", " | ", "a", "`", "\\|", "~~", "[b](c)"), (middle) => {
        const row = `| first ${middle} last |`;
        const source = `| a |\n|---|\n${row}`;
        const cells = remark
          .parse(source)
          .children[0].children[1].children.map(({ children }) =>
            children.length > 0
              ? source.slice(children[0].position.start.offset, children.at(-1).position.end.offset)
              : "",
          );
        expect(doc.cells(row)).toEqual(cells);
      }),
      runs,
    );
  });
});

describe("parsing in pieces equals parsing the whole file", () => {
  test.each([CONTINUITY, "memory/archive/2026-Q1.md", "memory/vision.md", logFile(1)])("for any %s", (path) => {
    fc.assert(
      fc.property(markdown, (body) => {
        const source = `# File\n\n${body}`;
        const doc = wholeDocument(source);
        // A log is read on past such a fence on purpose.
        fc.pre(roleOf(path) !== "log" || !isUnclosedFence(doc, doc.blocks.at(-1)));
        expectSameModel(path, source, doc);
      }),
      runs,
    );
  });

  test("for a generated layer", () => {
    for (const [path, source] of Object.entries(generateLayer({ seed: 3, logs: 40, live: 30, archived: 30 })))
      if (roleOf(path)) expectSameModel(path, source);
  });

  test.skipIf(!corpus).each(["agent-memory", "simple-proxy"])("for %s", (name) => {
    const paths = readdirSync(join(corpus, name), { recursive: true }).filter(roleOf);
    expect(paths.length).toBeGreaterThan(30);
    for (const path of paths) expectSameModel(path, readFileSync(join(corpus, name, path), "utf8"));
  });
});

describe("a cached run equals an uncached one", () => {
  const results = async (root, cache) => [
    await lint({ root, cache }),
    await lint({ root, cache, staged: true }),
    await loadGraph({ root, cache, all: true }),
  ];
  // A file is cached only once the clock has moved on from its last change.
  const settle = () => sleep(30);

  test("across random edits", async () => {
    const repo = repository("fixtures/demo");
    const paths = [
      CONTINUITY,
      "memory/archive/2026-Q2.md",
      "memory/vision.md",
      "memory/open-threads/thread-a-b.md",
      logFile(120),
      logFile(121),
    ];
    const edit = fc.record({
      path: fc.constantFrom(...paths),
      text: markdown,
      how: fc.constantFrom("append", "replace", "delete"),
      stage: fc.boolean(),
    });
    for (const { path, text, how, stage } of fc.sample(edit, { seed: 11, numRuns: 25 })) {
      const old = repo.snapshot()[path];
      repo.write({
        [path]:
          how === "delete" && old !== undefined && path !== CONTINUITY
            ? null
            : `${how === "append" ? (old ?? "") : "# File\n"}${text}`,
      });
      if (stage) repo.git("add", "-A");
      await settle();
      const fresh = await results(repo.root, false);
      expect([await results(repo.root, true), await results(repo.root, true)]).toEqual([fresh, fresh]);
    }
    expect(readdirSync(repo.path(".git/memlint/cache"))).toEqual(expect.arrayContaining(["disk", "git", "pieces"]));
  });

  test("after an edit that keeps size and modification time", async () => {
    const repo = repository({ [CONTINUITY]: fact("a-b") + fact("c-d") });
    utimesSync(repo.path(CONTINUITY), 1e9, 1e9);
    await settle();
    expect((await lint({ root: repo.root })).findings).toEqual([]);
    repo.write({ [CONTINUITY]: fact("a-b") + fact("a-b") });
    utimesSync(repo.path(CONTINUITY), 1e9, 1e9);
    await settle();
    expect((await lint({ root: repo.root })).findings).toMatchObject([{ rule: "duplicate-id" }]);
  });

  test.each([
    ["emptied", () => ""],
    ["cut short", (text) => text.slice(0, -40)],
    ["changed but still JSON", (text) => text.replaceAll("no-such-id", "no-such-ID")],
    ["noise", () => "\0\u00ff{[".repeat(99)],
  ])("with a cache that is %s", async (_, damage) => {
    const repo = repository({ [CONTINUITY]: fact("a-b"), [logFile(1)]: references("no-such-id") });
    await settle();
    const fresh = await lint({ root: repo.root });
    const file = ".git/memlint/cache/disk";
    expect(repo.read(file)).toContain("no-such-id");
    repo.write({ [file]: Buffer.from(damage(readFileSync(repo.path(file), "latin1")), "latin1") });
    expect(await lint({ root: repo.root })).toEqual(fresh);
  });

  test("and the cache does not grow with the number of edits", async () => {
    const repo = repository("fixtures/demo");
    const sizes = [];
    for (let round = 0; round < 12; round++) {
      repo.append(CONTINUITY, "\n");
      await settle();
      await lint({ root: repo.root });
      sizes.push(statSync(repo.path(".git/memlint/cache/disk")).size);
    }
    expect(Math.max(...sizes)).toBeLessThan(sizes[0] * 2);
  });
});
