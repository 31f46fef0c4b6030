import { isDue } from "../../src/core/graph/due.ts";
import { type Fact, isClosed } from "../../src/core/model/fact.ts";
import { sameText } from "../../src/core/model/link-target.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "both",
  severity: "error",
  fixes: true,
  stopsEdits: "if-caused",
  *check({ graph }) {
    const seen = new Set<Fact>();
    for (const copy of graph.archived) {
      const fact = graph.get(copy.id);
      if (fact?.place !== "live" || seen.has(fact)) continue;
      seen.add(fact);
      const isSame = sameText(fact, copy) && isClosed(fact) === isClosed(copy);
      const cure = isSame
        ? "`memlint lint --fix` finishes the move."
        : "The texts differ: merge them into one place, and delete the other.";
      yield {
        at: fact,
        about: fact,
        message: `${fact.id} is both live and archived. ${cure}`,
        related: [{ at: copy, message: "archived here" }],
        fix: isSame ? { kind: isDue(graph, fact) ? "archive" : "restore", id: fact.id } : undefined,
      };
    }
  },
});
