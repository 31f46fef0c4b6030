import { expect, test } from "vitest";
import { applyReview, lint } from "../../src/index.ts";
import { CONTINUITY, fact, footer, layer, logs } from "../support/layer.ts";

test("overdue promises the review only for what it can move", async () => {
  const { root } = layer({ [CONTINUITY]: `${fact("a-b")}\n## Caching\n${footer("c-d")}\n\nText.\n`, ...logs(25) });
  expect((await lint({ root, rules: ["overdue"] })).findings.map(({ message }) => message.split("). ")[1])).toEqual([
    "`memlint review --apply` archives it.",
    "Only a person can move it to the archive, since its footer belongs to a heading.",
  ]);
});

test.each([
  ["(none yet)", ""],
  ["2026-01-05 | through 2026-01-05-090000 (ask Legal first)", " (ask Legal first)"],
  ["`2026-01-05`. Keep the old logs.", ". Keep the old logs."],
  ["ask Legal first", " — ask Legal first"],
])("a stamp takes the place of %j and keeps the prose", async (old, kept) => {
  const folder = layer({ [CONTINUITY]: `## Project State\n\n- **last_review:** ${old}\n`, ...logs(2) });
  await applyReview({ root: folder.root, now: new Date("2026-03-01T10:00:00Z") });
  expect(folder.read(CONTINUITY)).toContain(`- **last_review:** 2026-03-01 | through 2026-03-01-100000${kept}\n`);
});
