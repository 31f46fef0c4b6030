import { defineRule } from "../../src/engine/rule.ts";
import { isInvariantCheckDue } from "../../src/graph/due.ts";
import { isOpenGate } from "../../src/model/fact.ts";
import { stateEntry } from "../../src/model/layer.ts";
import { CONTINUITY } from "../../src/model/layout.ts";
import { topOf, within } from "../../src/model/position.ts";
import { plural } from "../../src/model/words.ts";

export default defineRule({
  name: "invariant-check-due",
  severity: "warning",
  ages: true,
  needs: ["facts"],
  *check({ graph }) {
    const count = graph.logsSince("last_invariant_check").length;
    const every = graph.policy.verify_invariants_every;
    if (!isInvariantCheckDue(graph) || graph.present.some((fact) => fact.gate === "invariants" && isOpenGate(fact)))
      return;
    const stamp = stateEntry(graph.layer, "last_invariant_check");
    yield {
      at: stamp ? within({ file: CONTINUITY }, stamp) : topOf(CONTINUITY),
      message:
        `The invariants have not been confirmed for ${plural(count, "log")} (verify_invariants_every is ${every}). ` +
        "`memlint review --apply` opens a gate that asks a person to.",
    };
  },
});
