import { isDue } from "../../src/core/graph/due.ts";
import { planMoves } from "../../src/core/graph/moves.ts";
import type { Fact } from "../../src/core/model/fact.ts";
import { groupBy } from "../../src/core/model/lists.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "both",
  severity: "error",
  fixes: true,
  stopsEdits: "if-caused",
  *check({ graph }) {
    const copies = groupBy(
      graph.archived.filter(({ id }) => graph.get(id)?.place === "live"),
      ({ id }) => graph.get(id) as Fact,
    );
    if (copies.size === 0) return;
    const leaving = (fact: Fact): Fact[] => (isDue(graph, fact) ? [fact] : (copies.get(fact) ?? []));
    const { stuck } = planMoves(graph, [...copies.keys()].flatMap(leaving));
    for (const [fact, [copy = fact]] of copies) {
      const obstacle = leaving(fact)
        .map((one) => stuck.get(one))
        .find(Boolean);
      const cure = obstacle
        ? `Merge them into one place by hand, and delete the other: ${obstacle}.`
        : "`memlint lint --fix` finishes the move.";
      yield {
        at: fact,
        about: fact,
        message: `${fact.id} is both live and archived. ${cure}`,
        related: [{ at: copy, message: "archived here" }],
        fix: obstacle ? undefined : { kind: isDue(graph, fact) ? "archive" : "restore", id: fact.id },
      };
    }
  },
});
