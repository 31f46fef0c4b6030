import { topOf } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "deleted-fact",
  severity: "warning",
  compares: true,
  needs: ["facts"],
  *check({ change, lost = [] }) {
    const isLost = new Set(lost.map(({ fact }) => fact.id));
    for (const { id, file, line, place } of change?.deleted ?? []) {
      if (isLost.has(id)) continue;
      const cure = {
        live: `\`memlint archive ${id} --restore\` brings it back. If it is no longer true, run \`memlint supersede ${id}\` instead.`,
        archive: `Logs and links may still name it. \`memlint archive ${id}\` brings it back.`,
        beside: "Logs and links may still name it. Copy it back from git.",
      }[place];
      // Its old line now holds something else.
      yield {
        at: topOf(file),
        about: id,
        message: `${id}, which was on line ${line}, is gone and is not in the archive. ${cure}`,
      };
    }
  },
});
