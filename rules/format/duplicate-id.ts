import { canDeleteEither } from "../../src/core/model/copies.ts";
import { footerAt } from "../../src/core/model/fact.ts";
import { where } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "duplicate-id",
  severity: "error",
  stopsEdits: "moves",
  *check({ graph }) {
    for (const fact of graph.present) {
      const first = graph.get(fact.id);
      if (!first || first === fact || (fact.place !== "live" && (fact.kind !== "non-goal" || first.place !== "live")))
        continue;
      const cure = canDeleteEither(first, fact)
        ? "The text is the same, as a merge leaves it: delete either."
        : "Merge the two, or give this one another id.";
      yield {
        at: footerAt(fact),
        about: fact,
        message: `The id ${fact.id} is also defined at ${where(footerAt(first))}. ${cure}`,
        related: [{ at: footerAt(first), message: "also defined here" }],
      };
    }
  },
});
