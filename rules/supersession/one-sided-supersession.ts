import { unappliedSupersessions } from "../../src/core/graph/due.ts";
import { type Fact, footerAt } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "one-sided-supersession",
  severity: "warning",
  fixes: true,
  needs: ["facts"],
  *check({ graph }) {
    const inCycle = new Set(graph.supersessionCycles.flat());
    // A half that names an unknown id is a typo, which `dangling` reports.
    const lacks = (ids: string[] | undefined, fact: Fact): boolean =>
      !ids?.some((id) => (graph.get(id) ?? fact) === fact);
    const cure = (canFix: boolean): string => (canFix ? "`memlint lint --fix` completes it." : "Complete it by hand.");
    const isSound = ({ footer }: Fact): boolean => footer !== undefined && !footer.malformed;

    for (const old of graph.layer.facts) {
      for (const heir of inCycle.has(old) ? [] : graph.successors(old)) {
        const isOldSilent = lacks(old.supersededBy, heir);
        if (!isOldSilent && !lacks(heir.supersedes, old)) continue;
        const [silent, other, half] = isOldSilent ? [old, heir, "superseded-by"] : [heir, old, "supersedes"];
        yield {
          at: footerAt(silent),
          about: silent,
          key: other.id,
          message: `${heir.id} supersedes ${old.id}, but ${silent.id} lacks \`${half}: ${other.id}\`. ${cure(isSound(silent))}`,
          related: [{ at: footerAt(other), message: "the other half is here" }],
          fix: isSound(silent) ? { kind: "supersede", id: old.id, by: heir.id } : undefined,
        };
      }
    }

    for (const { old, by, at, isSafe } of unappliedSupersessions(graph)) {
      yield {
        at: footerAt(old),
        about: old,
        key: by?.id,
        message: `A log says that ${old.id} is ${by ? `superseded by ${by.id}` : "invalidated"}, but its footer does not. ${cure(isSafe)}`,
        related: [{ at, message: "recorded here" }],
        fix: isSafe ? { kind: "supersede", id: old.id, by: by?.id } : undefined,
      };
    }
  },
});
