import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { generateLayer } from "../../../bench/generate.ts";
import { makeComparable } from "../../../src/core/load/comparable.ts";
import { reread } from "../../../src/core/load/reread.ts";
import { parseFile } from "../../../src/core/parse/file.ts";
import { findSensitive } from "../../../src/core/secrets/scan.ts";
import { lint } from "../../../src/index.ts";
import { CONTINUITY, corpus, fact } from "../../support/layer.ts";
import { markdown } from "../../support/markdown.ts";
import { repository } from "../../support/project.ts";

const pieces = new Map();
const memo = (key, parse) => pieces.get(key) ?? pieces.set(key, parse()).get(key);

async function read(text) {
  const { masked, found } = await findSensitive(text);
  const file = { ...parseFile(CONTINUITY, "continuity", masked, memo), ...(masked !== text && { sensitive: found }) };
  makeComparable(file, text, masked);
  return { file, masked };
}

/** Checks the result against a fresh reading, and gives the texts that had to be read for it. */
async function textsReadFor(before, after) {
  const texts = [];
  const earlier = JSON.parse(JSON.stringify(await read(before)));
  expect(await reread(after, earlier, (text) => texts.push(text) && read(text))).toEqual(await read(after));
  return texts;
}

const address = ["ann.lee", "gmail.com"].join("@");
const facts = (name) =>
  Array.from({ length: 6 }, (_, at) =>
    fact(`${name}-${at}`, `See [[c-d]], [l](l.md) and \`src/a.ts\` (ADR-1). → serves: a-b\n  - sets: k = ${at}`),
  ).join("");
const sample = `# File\n\n## Key Decisions\n\n${facts("one")}${fact("mail", address)}${facts("two")}\n## Threads\n\n${facts("three")}`;

const withEdit = (text) => text.replace("<!-- id: one-0", `Ask ${address}.\n  <!-- id: one-0`);
const idsRead = async (before, after) =>
  (await textsReadFor(before, after)).map((text) => text.match(/(?<=id: )\S+/g).join(" "));

test("an edit to one fact has only that fact read again, and any with a masked value", async () => {
  expect(await idsRead(sample, withEdit(sample))).toEqual(["one-0 mail"]);
});

test("if the text around the lists changes too, the ends of each run are read as well", async () => {
  expect(await idsRead(sample, withEdit(sample).replace("# File\n", "# File\n\nWords.\n"))).toEqual([
    "one-0 one-1 one-5 mail two-0 two-5 three-0 three-5",
  ]);
});

const gaps = `# File\n\n## Gaps (serve a-b)\n\n${facts("one")}${facts("two")}`.replace(/^- /gm, "- [ ] (blueprint) ");

test("a gap is read again once it stands further from the heading that gives it a link", async () => {
  expect(await idsRead(gaps, gaps.replace("<!-- id: two-4", "More.\n  <!-- id: two-4"))).toEqual(["two-4 two-5"]);
});

const bullets = Array.from({ length: 5 }, (_, at) => `- key${at}: see \`src/b${at}.ts\` and [[one-${at}]]\n`).join("");
const mixed = `## Project State\n\n${bullets}\n## Stack\n\n${bullets.replaceAll("see", "use")}${facts("one")}`;

test("bullets that are no facts are passed over too, while the text around the lists is the same", async () => {
  const keysRead = async (after) => (await textsReadFor(mixed, after)).at(-1).replace(/key(\d)|./gs, "$1");
  expect(await keysRead(mixed.replace("<!-- id: one-0", "More.\n  <!-- id: one-0"))).toBe("");
  expect(await keysRead(mixed.replace("Project State", "Keys"))).toBe("0123401234");
});

test.each([
  ["a heading is renamed", "Key Decisions", "Architectural Invariants"],
  ["a fence is opened", "## Threads", "```"],
])("the whole file is read when %s", async (_, from, to) => {
  const after = sample.replace(from, to);
  expect((await textsReadFor(sample, after)).at(-1)).toBe(after);
});

const real = corpus ? [readFileSync(join(corpus, "simple-proxy", CONTINUITY), "utf8")] : [];
const generated = generateLayer({ seed: 3, logs: 5, live: 20, archived: 0 })[CONTINUITY];

test("any edits give what a fresh reading gives", async () => {
  const edit = fc.record({
    at: fc.nat(999),
    cut: fc.nat(4),
    text: fc.oneof(
      markdown,
      fc.constantFrom(address, facts("two"), bullets),
      markdown.map((text) => `- a\n${text.replace(/^/gm, "  ")}`),
    ),
  });
  const edited = (text, edits) =>
    edits
      .reduce((lines, { at, cut, text }) => lines.toSpliced(at % lines.length, cut, text), text.split("\n"))
      .join("\n");
  const edits = fc.array(edit, { maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(sample, sample, mixed, mixed, gaps, generated, ...real),
      edits,
      edits,
      fc.nat(999),
      async (text, first, second, at) => {
        const before = edited(text, first);
        await textsReadFor(before, edited(before, second));
        // This one leaves the text around the lists as it is.
        const items = [...before.matchAll(/^- \w/gm)];
        const { index = 0 } = items[at % items.length] ?? {};
        await textsReadFor(before, `${before.slice(0, index)}- New\n  line.\n${before.slice(index)}`);
      },
    ),
    { seed: 4, numRuns: Number(process.env.MEMLINT_RUNS ?? 60) },
  );
});

test("the text that is kept for this is masked", async () => {
  const repo = repository({ [CONTINUITY]: sample });
  // A file is cached only once the clock has moved on from its last change.
  await sleep(30);
  await lint({ root: repo.root });
  const kept = readFileSync(repo.path(".git/memlint/cache/disk-texts"), "utf16le");
  expect([kept.includes("id: three-5"), kept.includes(address)]).toEqual([true, false]);
});
