import { claimsOf, isDeliveredGap, isVoid } from "../../src/core/model/fact.ts";
import { within } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "unverified-gap",
  severity: "warning",
  needs: ["logs"],
  needsPerson: "drift",
  *check({ graph }) {
    for (const gap of graph.live) {
      if (!gap.claims || gap.kind !== "gap" || isVoid(gap)) continue;
      for (const claim of claimsOf(gap, "unclear")) {
        if (claim.word !== "verify" || claim.misspelt || claim.isFlattened) continue;
        const message = `The verify: line of ${gap.id} names no command, so it cannot be run. Put the command in backticks.`;
        yield { at: within(gap, claim), about: gap, key: "unclear", message };
      }
      const verification = isDeliveredGap(gap) ? graph.verificationOf(gap) : "none";
      if (verification === "none" || verification === "verified") continue;
      const cause =
        verification === "failed"
          ? "its last check failed"
          : graph.usage(gap).lastCheck
            ? "its command has changed since it passed"
            : "no log records a pass";
      yield {
        at: gap,
        about: gap,
        message: `${gap.id} is closed, but ${cause}. Run \`memlint verify ${gap.id} --record\`, or reopen it.`,
      };
    }
  },
});
