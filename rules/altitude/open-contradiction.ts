import { isOpenGate, nameOf } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "open-contradiction",
  severity: "warning",
  *check({ graph }) {
    for (const thread of graph.present) {
      if (!isOpenGate(thread) || (thread.gate !== "drift" && thread.gate !== "contradiction")) continue;
      yield {
        at: thread,
        about: thread,
        message: `${nameOf(thread)} is an unsettled ${thread.gate}. It waits for a person to decide it and tick its box.`,
      };
    }
  },
});
