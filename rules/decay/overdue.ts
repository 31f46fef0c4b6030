import { plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "overdue",
  severity: "warning",
  ages: true,
  needs: ["facts", "logs"],
  routine: "Archive with `memlint review --apply`",
  *check({ graph, outside }) {
    for (const fact of graph.live) {
      const { faded, age = 0 } = graph.standing(fact);
      if (!faded || outside.held?.has(fact.id)) continue;
      yield {
        at: fact,
        about: fact,
        message: `${fact.id} has not been used for ${plural(age, "log")} (archive_window is ${graph.policy.archive_window}). \`memlint review --apply\` archives it.`,
      };
    }
  },
});
