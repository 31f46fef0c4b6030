import fc from "fast-check";
import { expect, test } from "vitest";
import { outline } from "../../../src/core/parse/outline.ts";
import { parseBlocks } from "../../../src/core/parse/remark.ts";

const LINES = [
  "```",
  "```",
  "```js",
  "````",
  "~~~",
  "  ```",
  "  ```",
  "    ```",
  "- a",
  "  - b",
  "  c",
  "    d",
  "e",
  "",
  "# f",
  "> g",
  "<div>",
  "<!--",
  "-->",
];

test("fences, real or not, give the blocks that remark finds in the whole text", () => {
  const texts = fc.array(fc.constantFrom(...LINES), { minLength: 4, maxLength: 14, size: "max" });
  const starts = (blocks) =>
    blocks.map(({ type, line, column, children }) => [type, line, column, children && starts(children)]);
  const property = fc.property(texts, (lines) => {
    expect(starts(outline(lines, 1, (_key, parse) => parse()))).toEqual(starts(parseBlocks(lines.join("\n"))));
  });
  fc.assert(property, { seed: 15, numRuns: 400 });
});
