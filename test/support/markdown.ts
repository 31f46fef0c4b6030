import fc from "fast-check";
import { footer } from "./layer.ts";

const id = fc.constantFrom("a-b", "c-d", "bp-e", "größe-f", "vision-shop");
const words = fc.constantFrom(
  "Plain words.",
  "**Bold title.** More",
  "(blueprint) Gap",
  "with `code` and ` a tick",
  "~~struck",
  "end~~ here",
  "emoji 🚀 text",
  "a | b",
  "see [x](../x.md)",
  "[[a-b]]",
  "Referenced: a-b, c-d (why)",
  "Archived: bp-e",
  "verify: `npm test`",
  "sets: a = b",
  "ends --> here",
  "1986",
  "<b>tag</b>",
);
const inline = fc.oneof(
  words,
  id.map((name) => `→ serves: ${name}`),
  id.map((name) => `\`serves: ${name}\``),
  id.map((name) => `text ${footer(name)}`),
  id.map((name) => `\`${footer(name)}\``),
);
const content = fc.oneof(
  { weight: 5, arbitrary: inline },
  { weight: 3, arbitrary: id.map((name) => footer(name)) },
  { weight: 3, arbitrary: fc.constant("") },
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      "## Key Decisions",
      "### Gaps (serve vision-shop)",
      "## Memory References",
      "## Memory Review",
      "# Title #",
      "#hashtag",
      "---",
      "===",
      "***",
      "```",
      "```js",
      "````",
      "~~~",
      "``` a`b",
      "<!-- note -->",
      "<!-- open",
      "<details>",
      "</details>",
      "<pre>",
      "x </pre>",
      "| a | b |",
      "|---|---|",
      "-",
      "1.",
    ),
  },
);
const lead = fc.constantFrom(
  "",
  "",
  "",
  "",
  "- ",
  "- ",
  "- [ ] ",
  "* [x] ",
  "+ ",
  "1. ",
  "2) ",
  "  ",
  "  ",
  "  ",
  " ",
  "   ",
  "    ",
  "\t",
  "  - ",
  "  + ",
  "    - ",
  " - ",
  "> ",
  "> - ",
  "  > ",
  "-\t",
);

/** Markdown made of the line forms that memory files hold, in any order, sensible or not. */
export const markdown = fc
  .array(fc.tuple(lead, content), { maxLength: 24, size: "max" })
  .map((lines) => lines.map((parts) => parts.join("")).join("\n"));
