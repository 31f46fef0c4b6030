import { isDeliveredGap, isOpenThread, nameOf } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "closed-gap-open-work",
  severity: "warning",
  vision: "softens",
  needsPerson: "drift",
  *check({ graph }) {
    for (const { from, to, at } of graph.links) {
      if (!isOpenThread(from) || !isDeliveredGap(to)) continue;
      yield {
        at,
        about: from,
        key: to.id,
        message: `${nameOf(from)} is still open, but the gap ${to.id} that it serves is closed. Reopen the gap, or close this thread.`,
        related: [{ at: to, message: "closed here" }],
      };
    }
  },
});
