import { guardsOf, patternOf } from "../../src/core/graph/guards.ts";
import { nameOf } from "../../src/core/model/fact.ts";
import { within } from "../../src/core/model/position.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "required-code",
  severity: "error",
  looksOutside: true,
  needsPerson: "contradiction",
  *check({ graph, outside }) {
    for (const { fact, claim } of guardsOf(graph)) {
      const answer = outside.claims.get(claim);
      // What could not be searched proves nothing, and is a `dead-claim`.
      if (claim.kind !== "require" || !answer || answer.fault || answer.unread.length > 0) continue;
      if (answer.matches.length > 0) continue;
      const outcome = answer.isEmpty
        ? "and there is no such file. Restore it, or correct the glob."
        : "and it is not there. Restore the code, or ask a person whether the decision still holds.";
      yield {
        at: within(fact, claim),
        about: fact,
        key: claim.pattern,
        message: `${nameOf(fact)} requires ${patternOf(claim)} in ${listed(claim.globs)}, ${outcome}`,
      };
    }
  },
});
