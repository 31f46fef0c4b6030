import { isTicked, nameOf } from "../../src/core/model/fact.ts";
import { within } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "unknown-checkbox",
  severity: "warning",
  *check({ graph }) {
    for (const thread of graph.present) {
      const { box, place } = thread;
      if (place !== "live" || !box || box.mark === " " || isTicked(box.mark)) continue;
      yield {
        at: within(thread, box),
        about: thread,
        message: `${nameOf(thread)} has the box [${box.mark}], which counts as open. Write [ ] or [x].`,
      };
    }
  },
});
