import { expect, test } from "vitest";
import { applyReview, loadGraph, planReview, status } from "../../src/index.ts";
import { renderReview } from "../../src/review/markdown.ts";
import { CONTINUITY, fact, layer, logs, NO_RITUALS, references, vision } from "../support/layer.ts";

test("a delivered gap counts as before once it is archived with its design and work, and a dropped one never does", async () => {
  const { root } = layer({
    ...vision(),
    ...NO_RITUALS,
    ...logs(25, { 1: references("Referenced: bp-search, bp-kiosk, use-index, build-index") }),
    [CONTINUITY]: [
      "# Continuity\n\n## Key Decisions\n\n",
      fact("use-index", "**Use an index.** → serves: bp-search"),
      "\n## Open Threads\n\n",
      fact("bp-search", "[x] (blueprint) **Search works.** → serves: vision-shop"),
      fact("bp-kiosk", "[x] (blueprint, dropped) **A kiosk.** → serves: vision-shop"),
      fact("build-index", "[x] **Build the index.** → serves: use-index"),
    ].join(""),
  });
  const before = await planReview({ root });
  expect((await applyReview({ root })).archived).toHaveLength(4);
  const after = await planReview({ root });
  expect(after.coverage).toEqual({ ...before.coverage, designsTraced: { count: 0, of: 0 } });
  expect(after.coverage.gapsWithDesign).toEqual({ count: 1, of: 1 });
  expect(renderReview(after)).toContain(
    "| `bp-search` Search works. | closed, archived | `use-index`, `build-index` (closed) |",
  );
  expect(await status({ root })).toMatchObject({ gaps: [], delivered: 1 });
  const { nodes } = await loadGraph({ root, all: true });
  expect(nodes.filter(({ dropped }) => dropped).map(({ id }) => id)).toEqual(["bp-kiosk"]);
});

test("the anchor of a heading is no part of a title", async () => {
  const record = (number, heading) => `## ADR-000${number} — ${heading}\n\n**Status:** accepted\n\n`;
  const headings = ["One store {#adr-0001}", "Two queues {: #queues .wide } ##", "Write `{#id}`"];
  const { root } = layer({ "docs/arch-decisions/ADR.md": headings.map((text, at) => record(at + 1, text)).join("") });
  expect((await loadGraph({ root })).nodes.map(({ title }) => title)).toEqual([
    "One store",
    "Two queues",
    "Write {#id}",
  ]);
});
