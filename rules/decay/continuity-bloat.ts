import { isDue } from "../../src/core/graph/due.ts";
import { isPinned } from "../../src/core/model/fact.ts";
import { CONTINUITY } from "../../src/core/model/layout.ts";
import { topOf } from "../../src/core/model/position.ts";
import { listed, plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "continuity-bloat",
  severity: "warning",
  *check({ graph }) {
    const { continuity_max_facts: maxFacts, continuity_max_lines: maxLines } = graph.policy;
    const facts = graph.live.filter((fact) => !isPinned(fact)).length;
    const lines = graph.layer.continuityLines;
    const excess = [
      ...(facts > maxFacts ? [`${facts} facts that can decay (continuity_max_facts is ${maxFacts})`] : []),
      ...(lines > maxLines ? [`${lines} lines (continuity_max_lines is ${maxLines})`] : []),
    ];
    if (excess.length === 0) return;
    const due = graph.live.filter((fact) => isDue(graph, fact)).length;
    const cure =
      due > 0
        ? `\`memlint review --apply\` can archive ${plural(due, "fact")}.`
        : "A review could archive nothing yet, so condense the longest entries, or raise the limit in decay-policy.md.";
    yield { at: topOf(CONTINUITY), message: `Live memory has ${listed(excess)}. ${cure}` };
  },
});
