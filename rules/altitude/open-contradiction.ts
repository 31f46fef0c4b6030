import { hasId, isOpenGate, nameOf } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "open-contradiction",
  severity: "warning",
  *check({ graph }) {
    for (const thread of graph.present) {
      if (!isOpenGate(thread) || (thread.gate !== "drift" && thread.gate !== "contradiction")) continue;
      const close = hasId(thread) ? `run \`memlint close ${thread.id}\`` : "tick its box";
      yield {
        at: thread,
        about: thread,
        message: `${nameOf(thread)} is an unsettled ${thread.gate}. Once a person has decided it, ${close}.`,
      };
    }
  },
});
