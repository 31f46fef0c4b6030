import { factAt } from "../../src/core/graph/graph.ts";
import { groupBy } from "../../src/core/model/lists.ts";
import { within } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";
import { fateOf, renameFix, shownName } from "../stale-names.ts";

export default defineRule({
  name: "stale-reference",
  severity: "warning",
  strict: "error",
  fixes: true,
  needsHistory: true,
  needsPerson: "drift",
  foldsRepeats: true,
  *check({ graph, outside }) {
    // A link that leads nowhere is broken-link's to report.
    const own = outside.stale.filter(({ form }) => form !== "link" && form !== "label");
    // `Type.member` is two names in one place, and the type comes first.
    for (const [stale] of groupBy(own, ({ file, line, column }) => `${file}:${line}:${column}`).values()) {
      if (!stale) continue;
      const fix = renameFix([stale]);
      const cure = fix ? "`memlint lint --fix` follows the rename." : "Correct the line, or remove it.";
      yield {
        at: within(stale, stale),
        about: factAt(graph, stale),
        key: stale.text,
        message: `${shownName(stale)} is gone: ${fateOf(stale)}. ${cure}`,
        fix,
      };
    }
  },
});
