import { comparableWords, isReworded, usedBy } from "../../src/core/graph/change.ts";
import { isClosed } from "../../src/core/model/fact.ts";
import { topOf, within } from "../../src/core/model/position.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "undeclared-reference",
  severity: "warning",
  compares: true,
  needs: ["facts", "logs"],
  *check({ graph, change }) {
    const log = change?.logs.at(-1);
    if (!change || !log || change.logs.some(({ review }) => review)) return;
    const used = usedBy(graph, change.logs);
    const names = new Set(change.logs.map(({ name }) => name));

    const undeclared = change.facts.flatMap((edit) => {
      const { fact, before } = edit;
      if (fact.place !== "live" || used.has(fact)) return [];
      if (before.length === 0) return names.has(fact.footer?.origin ?? "") ? [] : [{ fact, what: "created" }];
      if (isClosed(fact) && !before.some(isClosed)) return [{ fact, what: "closed" }];
      return isReworded(graph, edit) &&
        !before.some((old) => onlyShrinks(comparableWords(graph, old), comparableWords(graph, fact)))
        ? [{ fact, what: "reworded" }]
        : [];
    });
    if (undeclared.length === 0) return;
    const what = listed(undeclared.map(({ fact, what }) => `${fact.id} (${what})`));
    yield {
      at: within(log, log.declarations[0] ?? topOf(log.file)),
      message: `No log in this change uses ${what}. List ${undeclared.length > 1 ? "them" : "it"} under Memory References, or the work will not count against decay.`,
      related: undeclared.map(({ fact, what }) => ({ at: fact, message: `${what} here` })),
    };
  },
});

/** Condensing drops words, and adds at most a few to join up what is left. Swapping one for another is not that. */
function onlyShrinks(before: string[], after: string[]): boolean {
  const known = new Set(before.map((word) => word.toLowerCase()));
  return (
    after.length <= before.length * 0.7 ||
    (after.length <= before.length && after.every((word) => known.has(word.toLowerCase())))
  );
}
