import { guardsOf, patternOf } from "../../src/core/graph/guards.ts";
import { hasId, nameOf } from "../../src/core/model/fact.ts";
import { within } from "../../src/core/model/position.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "forbidden-code",
  severity: "error",
  looksOutside: true,
  needsPerson: "contradiction",
  *check({ graph, outside }) {
    for (const { fact, claim } of guardsOf(graph)) {
      if (claim.kind !== "forbid") continue;
      const who = hasId(fact) ? nameOf(fact) : fact.file;
      for (const at of outside.claims.get(claim)?.matches ?? []) {
        yield {
          at,
          about: fact,
          key: claim.pattern,
          quote: String(at.value),
          message: `${who} forbids ${patternOf(claim)} in ${listed(claim.globs)}. Change the code, or ask a person whether the decision still holds.`,
          related: [{ at: within(fact, claim), message: fact.title }],
        };
      }
    }
  },
});
