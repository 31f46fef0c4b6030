import { linksToVoid } from "../../src/core/graph/due.ts";
import { isSuperseded, nameOf } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "serves-superseded",
  severity: "warning",
  vision: "softens",
  needsPerson: "drift",
  *check({ graph }) {
    for (const { from, to, at } of linksToVoid(graph)) {
      const heir = graph.heirOf(to);
      const state = !isSuperseded(to) ? "was dropped" : heir ? `is superseded by ${heir.id}` : "is superseded";
      const cure =
        heir && heir !== from ? `Point it at ${heir.id} if it still fits` : "Point it at something that holds";
      yield {
        at,
        about: from,
        key: to.id,
        message: `${nameOf(from)} serves ${to.id}, which ${state}. ${cure}, or ${from.box ? "close" : "supersede"} it.`,
        related: [{ at: to, message: `${to.id} is here` }],
      };
    }
  },
});
