import { footerAt } from "../../src/core/model/fact.ts";
import { didYouMean } from "../../src/core/model/suggest.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "dangling",
  severity: "error",
  needs: ["facts"],
  needsPerson: "drift",
  stopsEdits: "if-caused",
  *check({ graph }) {
    for (const fact of graph.layer.facts) {
      if (!fact.supersedes && !fact.supersededBy) continue;
      for (const [words, ids] of [
        ["supersedes", fact.supersedes],
        ["is superseded by", fact.supersededBy],
      ] as const) {
        for (const id of ids ?? []) {
          if (graph.get(id)) continue;
          const cure =
            fact.kind === "vision" && ids === fact.supersedes
              ? ` If it is the last Vision, \`memlint supersede ${id} --by ${fact.id}\` archives it from the last commit.`
              : didYouMean(graph.suggest(id)) || " Correct the id, or restore that fact.";
          yield {
            at: footerAt(fact),
            about: fact,
            key: id,
            message: `${fact.id} ${words} ${id}, which does not exist.${cure}`,
          };
        }
      }
    }
  },
});
