import { planMoves, strayFooters } from "../../src/core/graph/moves.ts";
import { groupBy } from "../../src/core/model/lists.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "archive-index",
  severity: "warning",
  fixes: true,
  needs: ["facts"],
  *check({ graph }) {
    const { index } = graph.layer;
    const indexed = new Set(index.map(({ id }) => id));
    const copies = groupBy(graph.archived, ({ id }) => id);
    const repeats = [...copies.values()].flatMap((group) => group.slice(1));
    const stuck = repeats.length > 0 ? planMoves(graph, repeats).stuck : undefined;
    const strays = repeats.length > 0 ? strayFooters(graph) : undefined;
    const fixed = "`memlint lint --fix` repairs it.";

    for (const [id, group] of copies) {
      const [first, second] = group;
      // One that is also live is for `both` to report.
      if (!first || graph.get(id)?.place === "live") continue;
      if (second) {
        const canFix = group
          .slice(1)
          .every((copy) => strays?.has(copy) || (copy.nestedIn === undefined && !stuck?.has(copy)));
        yield {
          at: second,
          about: second,
          key: "twice",
          message: `${id} is archived twice. ${canFix ? fixed : "Merge the copies into one."}`,
          related: [{ at: first, message: "first archived here" }],
          fix: canFix ? { kind: "reindex", id } : undefined,
        };
      }
      if (!indexed.has(id) && !first.footer?.malformed) {
        yield {
          at: first,
          about: first,
          key: "unlisted",
          message: `${id} has no line in the archive index. ${fixed}`,
          fix: { kind: "reindex", id },
        };
      }
    }

    for (const line of index) {
      const { id, reactivated } = line;
      if (reactivated || graph.get(id)?.place !== "live" || copies.has(id)) continue;
      yield {
        at: line,
        about: id,
        key: "live",
        message: `The archive index lists ${id}, which is live. ${fixed}`,
        fix: { kind: "reindex", id },
      };
    }
  },
});
