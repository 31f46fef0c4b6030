import { isReviewDue } from "../../src/core/graph/due.ts";
import { stateEntry } from "../../src/core/model/layer.ts";
import { CONTINUITY } from "../../src/core/model/layout.ts";
import { topOf, within } from "../../src/core/model/position.ts";
import { plural } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "review-overdue",
  severity: "warning",
  ages: true,
  needs: ["facts"],
  *check({ graph }) {
    const count = graph.logsSince("last_review").length;
    const { review_every } = graph.policy;
    if (!isReviewDue(graph)) return;
    const stamp = stateEntry(graph.layer, "last_review");
    yield {
      at: stamp ? within({ file: CONTINUITY }, stamp) : topOf(CONTINUITY),
      message: `A review is due: ${plural(count, "log")} since the last one (review_every is ${review_every}). Run \`memlint review\`.`,
    };
  },
});
