import { topOf } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "deleted-fact",
  severity: "warning",
  compares: true,
  needs: ["facts"],
  *check({ change }) {
    for (const fact of change?.deleted ?? []) {
      const cure =
        fact.place === "live"
          ? `Restore it. If it is no longer true, run \`memlint supersede ${fact.id}\`.`
          : "Restore it: logs and links may still name it.";
      // Its old line now holds something else.
      yield {
        at: topOf(fact.file),
        about: fact.id,
        message: `${fact.id}, which was on line ${fact.line}, is gone and is not in the archive. ${cure}`,
      };
    }
  },
});
