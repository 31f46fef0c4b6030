import { GLUED, isFileName } from "../../src/core/model/id.ts";
import { within } from "../../src/core/model/position.ts";
import { didYouMean } from "../../src/core/model/suggest.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "unknown-reference",
  severity: "warning",
  needs: ["facts"],
  *check({ graph }) {
    let groups: Set<string> | undefined;
    const isIndexed = (id: string): boolean => {
      groups ??= new Set(graph.layer.index.map((line) => line.id));
      return groups.has(id);
    };
    for (const log of graph.logsSince("last_review")) {
      const seen = new Set<string>();
      for (const declaration of log.declarations) {
        const { id, leads } = declaration;
        if (graph.get(id) || leads || seen.has(id) || !looksLikeId(id) || graph.logNamed(id) || isIndexed(id)) continue;
        seen.add(id);
        const cure = didYouMean(graph.suggest(id)) || " Add the fact, or correct the id.";
        yield {
          at: within(log, declaration),
          key: id,
          message: `This log declares ${id}, which does not exist.${cure}`,
        };
      }
    }
  },
});

function looksLikeId(word: string): boolean {
  const isDateOrNumber = /^\d{4}-\d\d-\d\d|^[\d.-]+$/.test(word);
  return word.includes("-") && word === word.toLowerCase() && !isFileName(word) && !GLUED.test(word) && !isDateOrNumber;
}
