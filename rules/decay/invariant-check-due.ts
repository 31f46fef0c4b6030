import { isInvariantCheckDue } from "../../src/core/graph/due.ts";
import { isOpenGate } from "../../src/core/model/fact.ts";
import { stateEntry } from "../../src/core/model/layer.ts";
import { CONTINUITY } from "../../src/core/model/layout.ts";
import { topOf, within } from "../../src/core/model/position.ts";
import { plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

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
