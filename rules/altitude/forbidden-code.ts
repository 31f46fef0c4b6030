import { claimsOf, isInForce, nameOf } from "../../src/core/model/fact.ts";
import { within } from "../../src/core/model/position.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "forbidden-code",
  severity: "error",
  looksOutside: true,
  needsPerson: "contradiction",
  *check({ graph, outside }) {
    for (const fact of graph.present) {
      if (!fact.claims || !isInForce(fact)) continue;
      for (const claim of claimsOf(fact, "unclear")) {
        if (claim.word !== "forbid") continue;
        const message = `This claim of ${nameOf(fact)} checks nothing. Write it as: forbid: \`TEXT\` in \`GLOB\`.`;
        yield { at: within(fact, claim), about: fact, key: "unclear", message, doubtful: true };
      }
      for (const claim of claimsOf(fact, "forbid")) {
        const shown = claim.regex ? `/${claim.pattern}/` : `\`${claim.pattern}\``;
        const found = outside.bans.get(claim) ?? [];
        if ("fault" in found) {
          const message = `${nameOf(fact)} forbids ${shown}, which cannot be checked: ${found.fault}`;
          yield { at: within(fact, claim), about: fact, key: claim.pattern, message };
          continue;
        }
        for (const at of found) {
          yield {
            at,
            about: fact,
            key: claim.pattern,
            quote: at.text,
            message: `${nameOf(fact)} forbids ${shown} in ${listed(claim.globs)}. Change the code, or supersede the decision.`,
            related: [{ at: within(fact, claim), message: fact.title }],
          };
        }
      }
    }
  },
});
