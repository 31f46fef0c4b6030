import { closedThreads } from "../../src/core/graph/due.ts";
import { type Fact, nameOf } from "../../src/core/model/fact.ts";
import { CONTINUITY } from "../../src/core/model/layout.ts";
import { topOf } from "../../src/core/model/position.ts";
import { plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "closed-thread-bloat",
  severity: "warning",
  *check({ graph }) {
    const threads = closedThreads(graph)
      .map((thread) => ({ thread, lines: linesOf(thread) }))
      .sort((a, b) => b.lines - a.lines);
    const total = threads.reduce((sum, { lines }) => sum + lines, 0);
    const limit = graph.policy.closed_narrative_max_lines;
    if (total <= limit) return;
    yield {
      at: topOf(CONTINUITY),
      message: `Closed threads take ${total} lines (closed_narrative_max_lines is ${limit}). Condense each to its outcome: the logs keep the story.`,
      related: threads
        .slice(0, 3)
        .map(({ thread, lines }) => ({ at: thread, message: `${nameOf(thread)} takes ${plural(lines, "line")}` })),
    };
  },
});

function linesOf({ text, line, endLine }: Fact): number {
  return Math.max(1, endLine - line + 1 - (text.match(/\n[ \t]*(?=\n)/g)?.length ?? 0));
}
