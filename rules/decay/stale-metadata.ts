import { footerAt } from "../../src/core/model/fact.ts";
import { plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "stale-metadata",
  severity: "info",
  ages: true,
  neverNew: true,
  fixes: true,
  needs: ["facts", "logs"],
  routine: "Refresh with `memlint lint --fix`",
  *check({ graph }) {
    for (const fact of graph.live) {
      const { faded, tier, age = 0 } = graph.standing(fact);
      const { tier: stored, malformed } = fact.footer ?? {};
      if (faded || malformed || tier === stored) continue;
      const cause =
        tier === "superseded"
          ? "it has a successor"
          : age === 0
            ? "the newest log uses it"
            : `it was last used ${plural(age, "log")} ago`;
      yield {
        at: footerAt(fact),
        about: fact,
        message: `${fact.id} has ${stored ? `the tier ${stored}` : "no tier"}, but ${cause}, which makes it ${tier}. \`memlint lint --fix\` updates the footer.`,
        fix: { kind: "refresh", id: fact.id },
      };
    }
  },
});
