import { topOf } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "lost-fact",
  severity: "error",
  compares: true,
  fixes: true,
  needs: ["facts"],
  *check({ lost = [] }) {
    for (const { fact, revision, merge } of lost) {
      const { id, file, place } = fact;
      const cure =
        place === "beside"
          ? `Copy it back from \`git show ${revision.slice(0, 10)}:./${file}\`.`
          : "`memlint lint --fix` brings it back.";
      yield {
        at: topOf(file),
        about: id,
        message: `${merge ? `The merge ${merge.slice(0, 10)} dropped` : "This merge drops"} ${id}, which neither side deleted. ${cure}`,
        fix: place === "beside" ? undefined : { kind: "recover", id },
      };
    }
  },
});
