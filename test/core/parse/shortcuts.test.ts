import fc from "fast-check";
import { expect, test } from "vitest";
import { readInlines } from "../../../src/core/parse/inline.ts";
import { outline } from "../../../src/core/parse/outline.ts";
import { parseBlocks, parseInlines } from "../../../src/core/parse/remark.ts";

const direct = (_key, parse) => parse();
const runs = { seed: 7, numRuns: Number(process.env.MEMLINT_RUNS ?? 150) };
const listOf = (item, maxLength) => fc.array(item, { maxLength, size: "max" });

test("plain links are found where remark finds them", () => {
  const scraps = [
    "[a](b/c_d.md)",
    "[`a`](mdc:b#c)",
    "[](b)",
    "`[a](b)`",
    "[a `]` b](c)",
    "[^a](b)",
    " ",
    "a",
    "!",
    "*",
  ];
  const marks = ["`", "[", "]", "(b)", "\\", "<", "~~", "&amp;"];
  const text = listOf(fc.constantFrom(...scraps, ...scraps, ...marks), 6).map((parts) => `x ${parts.join("")}`);
  fc.assert(
    fc.property(text, (source) => {
      const links = (inlines) => inlines.filter(({ type }) => type !== "struck");
      expect(links(readInlines(source, false, true, direct))).toEqual(links(parseInlines(source)));
    }),
    runs,
  );
});

test("runs of items, definitions and web addresses give the blocks that remark gives", () => {
  const items = ["- a", "  - a", "    - a", "* a", "1. a", "3. a", "   3. a", "- [ ] a"];
  const others = ["", "a", "  a", "```", "<!--", "---", "# a", "[a]: b.md", "<https://a.example>"];
  const run = fc.tuple(fc.constantFrom(...items, ...others), fc.constantFrom(1, 1, 2, 3, 4, 19));
  fc.assert(
    fc.property(listOf(run, 6), (parts) => {
      const lines = ["# File", ...parts.flatMap(([line, count]) => Array(count).fill(line)), "end"];
      expect(outline(lines, 1, direct)).toEqual(parseBlocks(lines.join("\n")));
    }),
    runs,
  );
});
