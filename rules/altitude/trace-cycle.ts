import { traceCycles } from "../../src/core/graph/altitudes.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "trace-cycle",
  severity: "error",
  vision: "softens",
  needsPerson: "contradiction",
  *check({ graph }) {
    for (const cycle of traceCycles(graph)) {
      const members = new Set(cycle);
      const [first, ...others] = cycle
        .slice(0, 11)
        .flatMap((fact) => graph.linksFrom(fact).find(({ to, via }) => !via && members.has(to)) ?? []);
      if (!first) continue;
      const fault =
        cycle.length === 1
          ? `${first.from.id} serves itself`
          : `${listed(cycle.map(({ id }) => id))} serve each other in a cycle`;
      yield {
        at: first.at,
        about: first.from,
        message: `${fault}. Point ${cycle.length === 1 ? "the link" : "one of the links"} at something higher.`,
        related: others.map(({ from, to, at }) => ({ at, message: `${from.id} serves ${to.id}` })),
      };
    }
  },
});
