import { overArchived } from "../../src/core/graph/due.ts";
import { planMoves } from "../../src/core/graph/moves.ts";
import { plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "over-archived",
  severity: "error",
  fixes: true,
  needs: ["facts", "logs"],
  *check({ graph }) {
    const found = overArchived(graph);
    if (found.length === 0) return;
    const { stuck } = planMoves(
      graph,
      found.map(({ fact }) => fact),
    );
    for (const { fact, log, at, since } of found) {
      const when = since === 0 ? "the newest log" : `${plural(since, "log")} ago`;
      const cure = stuck.has(fact)
        ? `Move it back by hand: ${stuck.get(fact)}.`
        : "`memlint lint --fix` brings it back.";
      yield {
        at: fact,
        about: fact,
        message: `${fact.id} is archived, but ${log.name} declares it (${when}; archive_window is ${graph.policy.archive_window}). ${cure}`,
        // memlint archives only what has faded, so the log came afterwards, often from another branch.
        doubtful: / — faded — from /.test(fact.headings?.at(-1) ?? ""),
        related: [{ at, message: "declared here" }],
        fix: stuck.has(fact) ? undefined : { kind: "restore", id: fact.id },
      };
    }
  },
});
