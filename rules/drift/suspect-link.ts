import { heightOf } from "../../src/core/graph/altitudes.ts";
import { isReworded, usedBy } from "../../src/core/graph/change.ts";
import { isOpenWork } from "../../src/core/graph/due.ts";
import { hasId, isInForce } from "../../src/core/model/fact.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "suspect-link",
  severity: "warning",
  compares: true,
  needs: ["facts", "logs"],
  *check({ graph, change }) {
    if (!change) return;
    const reworded = change.facts.filter((edit) => isReworded(graph, edit)).map(({ fact }) => fact);
    const created = change.facts.filter(({ before }) => before.length === 0).map(({ fact }) => fact);
    const lookedAt = new Set([...reworded, ...created, ...usedBy(graph, change.logs)]);

    for (const fact of reworded) {
      if (!isInForce(fact) || heightOf(graph, fact) < 2) continue;
      const suspects = graph.linksTo(fact).filter(({ from }) => isOpenWork(from) && hasId(from) && !lookedAt.has(from));
      if (suspects.length === 0) continue;
      yield {
        at: fact,
        about: fact,
        message:
          `${fact.id} was reworded, and what serves it was not looked at: ${listed(suspects.map(({ from }) => from.id))}. ` +
          "Check that each still fits, and name it in this session's log.",
        related: suspects.map(({ from, at }) => ({ at, message: `${from.id} serves it` })),
      };
    }
  },
});
