import { footerAt } from "../../src/core/model/fact.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "supersession-cycle",
  severity: "error",
  needsPerson: "drift",
  stopsEdits: "if-caused",
  *check({ graph }) {
    for (const cycle of graph.supersessionCycles) {
      const [first, ...others] = cycle;
      if (!first) continue;
      const fault =
        others.length === 0
          ? `${first.id} supersedes itself`
          : `${listed(cycle.map(({ id }) => id))} supersede each other`;
      yield {
        at: footerAt(first),
        about: first,
        message: `${fault}, so nothing is left true. Remove \`superseded-by\` from the one that holds, and the matching \`supersedes\`.`,
        related: others.slice(0, 10).map((fact) => ({ at: footerAt(fact), message: `${fact.id} is in the cycle` })),
      };
    }
  },
});
