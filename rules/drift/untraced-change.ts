import { usedBy } from "../../src/core/graph/change.ts";
import { resolveTargets } from "../../src/core/graph/links.ts";
import { isDesign } from "../../src/core/model/fact.ts";
import { isLayerPath } from "../../src/core/model/layout.ts";
import { topOf } from "../../src/core/model/position.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "untraced-change",
  severity: "warning",
  onlyStrict: true,
  vision: "needed",
  compares: true,
  needs: ["facts", "logs"],
  *check({ graph, outside, change }) {
    const tagged = new Set(
      outside.tags.filter(({ targets }) => resolveTargets(targets, graph).known.length > 0).map(({ file }) => file),
    );
    const work =
      change?.files.filter((file) => !isLayerPath(file) && !file.startsWith("../") && !tagged.has(file)) ?? [];
    if (!change || !work[0]) return;
    const trailers = outside.tags
      .filter(({ commit }) => commit)
      .flatMap(({ targets }) => resolveTargets(targets, graph).known);
    const named = [...usedBy(graph, change.logs), ...trailers.map(([, fact]) => fact)];
    if (named.some((fact) => isDesign(fact) || fact.box)) return;
    yield {
      at: topOf(work[0]),
      message:
        `${listed(work, 2)} changed, and nothing says what for. ` +
        "Name a decision, gap or thread with `memlint log --used ID`, or in a `Serves: ID` commit trailer.",
    };
  },
});
