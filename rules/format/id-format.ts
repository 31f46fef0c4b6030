import { footerAt } from "../../src/core/model/fact.ts";
import { isCanonicalId } from "../../src/core/model/id.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "id-format",
  severity: "warning",
  *check({ graph }) {
    for (const fact of graph.live) {
      if (isCanonicalId(fact.id) || fact.footer?.malformed) continue;
      yield {
        at: footerAt(fact),
        about: fact,
        message: `${fact.id} is not lower-case ASCII words joined by hyphens, so other tools cannot see its uses. Rename it while it is new, or supersede it.`,
      };
    }
  },
});
