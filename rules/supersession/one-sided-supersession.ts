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
    const judge = (old: Fact, heir: Fact | undefined): string =>
      `The words beside it may mean only a part. If all of it is false, run \`memlint supersede ${old.id}${heir ? ` --by ${heir.id}` : ""}\`.`;
    const hasOtherWords = ({ footer, supersedes = [] }: Fact): boolean =>
      footer?.stated?.supersedes?.includes("(") || supersedes.some((word) => !word.includes("-") && !graph.get(word));
    const isSound = ({ footer }: Fact): boolean => footer !== undefined && !footer.malformed;

    for (const old of graph.layer.facts) {
      for (const heir of inCycle.has(old) ? [] : graph.successors(old)) {
        const isOldSilent = lacks(old.supersededBy, heir);
        if (!isOldSilent && !lacks(heir.supersedes, old)) continue;
        const [silent, other, half] = isOldSilent ? [old, heir, "superseded-by"] : [heir, old, "supersedes"];
        // `supersedes: old (the redirect part)` does not say that all of the old fact is false.
        const isQualified = isOldSilent && hasOtherWords(heir);
        const canFix = isSound(silent) && !isQualified;
        yield {
          at: footerAt(silent),
          about: silent,
          key: other.id,
          message: `${heir.id} supersedes ${old.id}, but ${silent.id} lacks \`${half}: ${other.id}\`. ${isQualified ? judge(old, heir) : cure(canFix)}`,
          related: [{ at: footerAt(other), message: "the other half is here" }],
          fix: canFix ? { kind: "supersede", id: old.id, by: heir.id } : undefined,
        };
      }
    }

    for (const { old, by, at, isQualified, isSafe } of unappliedSupersessions(graph)) {
      yield {
        at: footerAt(old),
        about: old,
        key: by?.id,
        message: `A log says that ${old.id} is ${by ? `superseded by ${by.id}` : "invalidated"}, but its footer does not. ${isQualified ? judge(old, by) : cure(isSafe)}`,
        related: [{ at, message: "recorded here" }],
        fix: isSafe ? { kind: "supersede", id: old.id, by: by?.id } : undefined,
      };
    }
  },
});
