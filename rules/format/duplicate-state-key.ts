import { CONTINUITY } from "../../src/core/model/layout.ts";
import { groupBy } from "../../src/core/model/lists.ts";
import { within } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

const SINGLE = ["last_review", "last_invariant_check", "last_session", "status", "project"];

export default defineRule({
  name: "duplicate-state-key",
  severity: "error",
  stopsEdits: "moves",
  *check({ graph }) {
    const file = { file: CONTINUITY };
    for (const [key, [first, ...repeats]] of groupBy(graph.layer.state, (entry) => entry.key)) {
      if (!first || !SINGLE.includes(key)) continue;
      for (const repeat of repeats) {
        yield {
          at: within(file, repeat),
          key,
          message: `Project State sets ${key} twice, here and on line ${first.line}. Keep the newer one.`,
          related: [{ at: within(file, first), message: "first set here" }],
        };
      }
    }
  },
});
