import { isCurrent, isVoid, nameOf } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "serves-non-goal",
  severity: "error",
  vision: "softens",
  needsPerson: "contradiction",
  *check({ graph }) {
    for (const { from, to, at } of graph.links) {
      if (to.kind !== "non-goal" || isVoid(to) || !isCurrent(from)) continue;
      yield {
        at,
        about: from,
        key: to.id,
        message: `${nameOf(from)} serves ${to.id}, which the Vision names as a non-goal. Drop the work, or have the Vision changed first.`,
        related: [{ at: to, message: to.title }],
      };
    }
  },
});
