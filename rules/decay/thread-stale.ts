import { stalledThreads } from "../../src/core/graph/due.ts";
import { isOpenGate } from "../../src/core/model/fact.ts";
import { plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "thread-stale",
  severity: "warning",
  ages: true,
  needs: ["facts", "logs"],
  routine: "Take up again, or `memlint close ID`",
  *check({ graph }) {
    for (const { thread, age } of stalledThreads(graph)) {
      yield {
        at: thread,
        about: thread,
        message:
          `${thread.id} is open, and has not been used for ${plural(age, "log")} (thread_stale_window is ${graph.policy.thread_stale_window}). ` +
          (isOpenGate(thread) ? "It waits for a person." : `Take it up again, or run \`memlint close ${thread.id}\`.`),
      };
    }
  },
});
