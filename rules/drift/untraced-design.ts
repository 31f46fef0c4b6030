import { type Fact, isCurrent, isDesign, nameOf } from "../../src/core/model/fact.ts";
import { isRecordFile } from "../../src/core/model/records.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "untraced-design",
  severity: "info",
  strict: "warning",
  vision: "needed",
  needs: ["facts"],
  *check({ graph }) {
    const broken = new Set(graph.brokenLinks.map(({ from }) => from));
    const hasLink = (fact: Fact): boolean => graph.linksFrom(fact).length > 0 || broken.has(fact);
    for (const fact of graph.present) {
      if (!isDesign(fact) || fact.kind === "invariant" || isRecordFile(fact) || !isCurrent(fact)) continue;
      if (hasLink(fact) || graph.recordsOf(fact).some(hasLink)) continue;
      // A record and the fact that it formalizes are one decision, which is reported at the fact.
      if (fact.formalizes) continue;
      yield {
        at: fact,
        about: fact,
        message: `${nameOf(fact)} serves nothing. Add \`→ serves:\` and the gap that it is for, or ${graph.vision?.id}.`,
      };
    }
  },
});
