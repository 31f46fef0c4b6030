import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lint, trace } from "../../src/index.ts";
import { corpus } from "../support/layer.ts";
import { at } from "../support/project.ts";

describe.skipIf(!corpus)("real layers (set MEMLINT_CORPUS)", () => {
  test.each(["agent-memory", "simple-proxy"])("%s gives the expected results, and no error", async (name) => {
    const { summary: counts, ...ids } = JSON.parse(readFileSync(join(corpus, "expected.json"), "utf8"))[name];
    const { summary, findings } = await lint({ root: join(corpus, name), cache: false });
    expect(summary).toMatchObject({ ...counts, errors: 0 });
    for (const [rule, expected] of Object.entries(ids)) {
      expect(
        findings
          .filter((finding) => finding.rule === rule)
          .map(({ id }) => id)
          .sort(),
      ).toEqual(expected);
    }
    const others = new Set(findings.map(({ rule }) => rule).filter((rule) => !(rule in ids)));
    expect([...others].sort()).toEqual(
      name === "agent-memory" ? [] : ["continuity-bloat", "invariant-check-due", "review-overdue", "untraced-design"],
    );
  });

  test("the trace of a real Vision fits one screen", async () => {
    const root = join(corpus, "simple-proxy");
    const { down } = await trace("vision-event-bus", { root, cache: false });
    expect(down.filter(({ kind, depth }) => kind === "gap" && depth === 1)).toHaveLength(7);
    expect(at(root).memlint("trace", "vision-event-bus").stdout.split("\n").length).toBeLessThanOrEqual(24);
  });
});
