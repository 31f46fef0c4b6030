import { planMoves } from "../../src/core/graph/moves.ts";
import { isSuperseded } from "../../src/core/model/fact.ts";
import { plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "overdue",
  severity: "warning",
  ages: true,
  needs: ["facts", "logs"],
  routine: "`memlint review --apply` archives those that it can move",
  *check({ graph, outside }) {
    const overdue = graph.live.filter((fact) => graph.standing(fact).faded && !outside.held?.has(fact.id));
    if (overdue.length === 0) return;
    const { stuck } = planMoves(graph, [...overdue, ...graph.live.filter(isSuperseded)]);
    for (const fact of overdue) {
      const { age = 0 } = graph.standing(fact);
      const cure = stuck.has(fact)
        ? `Only a person can move it to the archive, since ${stuck.get(fact)}.`
        : "`memlint review --apply` archives it.";
      yield {
        at: fact,
        about: fact,
        message: `${fact.id} has not been used for ${plural(age, "log")} (archive_window is ${graph.policy.archive_window}). ${cure}`,
      };
    }
  },
});
