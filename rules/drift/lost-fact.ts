import { topOf } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "lost-fact",
  severity: "error",
  compares: true,
  fixes: true,
  needs: ["facts"],
  *check({ lost = [] }) {
    for (const { fact, revision, merge, isRewrite } of lost) {
      const { id, file, place } = fact;
      const cure =
        place === "beside"
          ? `Copy it back from \`git show ${revision.replace(/(?<=^\w{10})\w+/, "")}:./${file}\`.`
          : "`memlint lint --fix` brings it back.";
      const culprit = merge ? `The merge ${merge.slice(0, 10)} dropped` : "This merge drops";
      yield {
        at: topOf(file),
        about: id,
        message: `${isRewrite ? "A rebase or squash dropped" : culprit} ${id}, which neither side deleted. ${cure}`,
        fix: place === "beside" ? undefined : { kind: "recover", id },
      };
    }
  },
});
