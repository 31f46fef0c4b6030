import { heightOf } from "../../src/core/graph/altitudes.ts";
import { conflictingSettings } from "../../src/core/graph/due.ts";
import { type Fact, nameOf } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "conflicting-claims",
  severity: "warning",
  needsPerson: "contradiction",
  *check({ graph }) {
    const weight = ({ fact }: { fact: Fact }): number => heightOf(graph, fact) + (isInvariant(fact) ? 0.5 : 0);
    for (const group of conflictingSettings(graph)) {
      // The finding stands at the claim with the least authority, and of equals at the later one.
      const ranked = group.toSorted((a, b) => weight(b) - weight(a));
      const [top] = ranked;
      const last = ranked.findLast(({ identity }) => identity.value !== top?.identity.value);
      if (!top || !last) continue;
      const standing =
        weight(top) === weight(last) ? "" : isInvariant(top.fact) ? ", an invariant," : ", which stands higher,";
      yield {
        at: last.at,
        about: last.fact,
        key: last.key,
        message:
          `${nameOf(last.fact)} sets ${last.key} to ${last.value}, but ${nameOf(top.fact)}${standing} sets it to ${top.value}. ` +
          "A person must decide which holds, and supersede the other.",
        related: ranked
          .filter((other) => other !== last)
          .map(({ fact, value, at }) => ({ at, message: `${nameOf(fact)} sets it to ${value}` })),
      };
    }
  },
});

function isInvariant({ kind }: Fact): boolean {
  return kind === "invariant";
}
