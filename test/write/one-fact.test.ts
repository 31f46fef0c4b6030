import { expect, test } from "vitest";
import { applyReview, archive, fix } from "../../src/index.ts";
import { CONTINUITY, fact, footer } from "../support/layer.ts";
import { faded, now, QUARTER } from "../support/moves.ts";

const mark = footer("a-b");

test.each([
  ["block of HTML", `<details>\n<summary>S</summary>\n- [x] Old\n  ${mark}\n- [ ] Open\n\n</details>`],
  ["block of HTML", `<table>\n<tr><td>One ${mark}</td></tr>\n<tr><td>Two</td></tr>\n</table>`],
  ["block of HTML", `- Old\n  ${mark}\n  <div>\n  - [ ] Open\n  </div>`],
  ["block of HTML", `<details>\n\n- Old\n  ${mark}\n  </details>`],
  ["shares its block", `| a | b |\n|---|---|\n| One | ${mark} |\n| Two | x |`],
  ["not clear", `Why[^1]\n\n[^1]: Because. ${mark}`],
  ["table", `a | b\n:-|-:\nOne | x\nTwo | y\n${mark}`],
  ["table", `- Limits:\n\n  | a |\n  |---|\n  | One ${mark} |\n  | Two |`],
  ["other bullets", `- One\n- Two\n${mark}`],
  ["other bullets", `1. One\n\n2. Two\n\n${mark}`],
  ["other bullets", `> - One\n> - Two\n\n${mark}`],
  ["other bullets", `- Group\n  - One\n    ${mark}\n  - Two`],
  ["not clear", `- One\n\n${mark}\n- Two`],
  ["not clear", `Run this:\n\n\`\`\`sh\nmake\n\`\`\`\n${mark}`],
  ["not clear", `<!-- start -->\n- One\n${mark}\n<!-- end -->`],
])("a person moves a fact whose block may hold more (%s): %j", async (reason, block) => {
  const folder = faded(`# C\n\n## Notes\n\n${block}\n`);
  await expect(archive({ root: folder.root, now, ids: ["a-b"] })).rejects.toThrow(reason);
  const { attention } = await applyReview({ root: folder.root, now });
  expect(JSON.stringify(attention)).toContain(reason);
  expect(folder.read(CONTINUITY)).toContain(`\n\n${block}\n`);
  expect(folder.snapshot()[QUARTER]).toBeUndefined();
});

test.each([
  ["- One\n", `- Two\n  ${mark}\n`, "- Three\n"],
  [`- One\n${footer("c-d", { tier: "core" })}\n`, `- Two\n${mark}\n`, ""],
  ["<details>\n<summary>S</summary>\n\n", `- Two\n  ${mark}\n`, "- Three\n\n</details>\n"],
  ["", `- Two\n  - a\n  - b\n    ${mark}\n`, ""],
  ["", `- Two\n\n  | a |\n  |---|\n  | b |\n\n  <details>\n\n  More\n\n  </details>\n\n  ${mark}\n`, ""],
])("a fact that stands by itself moves alone: %j %j", async (above, own, below) => {
  const folder = faded(`# C\n${above}${own}${below}`);
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(folder.read(CONTINUITY)).toBe(`# C\n${above}${below}`);
  expect(folder.read(QUARTER)).toContain(own.replace("active", "archived"));
});

test.each([
  ["| a |\n|---|\n| b |\n", "Prose.\n"],
  ["Intro.\n", "---\n"],
  ["- [ ] Open\n", "Prose.\n"],
])("%j and %j stay apart when the fact between them leaves", async (above, below) => {
  const folder = faded(above + fact("a-b") + below);
  await archive({ root: folder.root, now, ids: ["a-b"] });
  expect(folder.read(CONTINUITY)).toBe(`${above}\n${below}`);
});

test("--fix leaves a copy that it cannot take out alone, and makes the other repairs", async () => {
  const list = `- One\n- Two\n${mark}\n`;
  const folder = faded(`${list}\n## More\n\n${fact("c-d")}`, { [QUARTER]: fact("a-b", "Two") + fact("c-d") });
  await fix({ root: folder.root, now });
  expect(folder.read(CONTINUITY)).toBe(`${list}\n## More\n`);
});

test("a stamp replaces only the value, not the key or a comment beside it", async () => {
  const state = (value) => `## Project State\n\n- **last_review：** ${value} <!-- set by the review -->\n  A note.\n`;
  const folder = faded(state("never"));
  await applyReview({ root: folder.root, now });
  expect(folder.read(CONTINUITY)).toBe(state("2026-08-01 | through 2026-08-01-100000"));
});
