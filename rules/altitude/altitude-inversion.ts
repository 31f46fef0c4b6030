import { pointsDown } from "../../src/core/graph/altitudes.ts";
import { isInForce, nameOf } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "altitude-inversion",
  severity: "error",
  vision: "softens",
  needsPerson: "contradiction",
  *check({ graph }) {
    for (const link of graph.links) {
      const { from, to, at } = link;
      if (!isInForce(from) || !pointsDown(graph, link)) continue;
      yield {
        at,
        about: from,
        key: to.id,
        message:
          `${nameOf(from)} (${graph.altitudeOf(from)}) serves ${to.id} (${graph.altitudeOf(to)}), which is below it. ` +
          `Links point up: put the link on ${to.id} instead.`,
        related: [{ at: to, message: `${to.id} is here` }],
      };
    }
  },
});
