import { pointsDown, traceCycles } from "../../src/core/graph/altitudes.ts";
import { isOpenWork } from "../../src/core/graph/due.ts";
import { reach } from "../../src/core/graph/reach.ts";
import { type Fact, isInForce, isOpenGap, isVoid, nameOf } from "../../src/core/model/fact.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "orphan-gap",
  severity: "warning",
  strict: "error",
  vision: "needed",
  needs: ["facts"],
  needsPerson: "drift",
  *check({ graph }) {
    const orphans = graph.present.filter((fact) => isOpenGap(fact) && !graph.reachesVision(fact));
    if (orphans.length === 0) return;

    // Where a trace ends in another rule's finding, or in another orphan, that is the one place to fix.
    const faulty = new Set([
      ...graph.brokenLinks.map(({ from }) => from),
      ...traceCycles(graph).flat(),
      ...graph.links
        .filter(
          (link) =>
            pointsDown(graph, link) || link.to.kind === "non-goal" || (isVoid(link.to) && isOpenWork(link.from)),
        )
        .filter(({ from }) => isInForce(from))
        .map(({ from }) => from),
    ]);
    const servers = (fact: Fact): Fact[] => graph.linksTo(fact).map(({ from }) => from);
    const explained = reach([...faulty, ...orphans], servers);

    for (const gap of orphans) {
      if (faulty.has(gap) || (explained.get(gap) ?? gap) !== gap) continue;
      const [link] = graph.linksFrom(gap);
      const fault = link ? `serves ${link.to.id}, which does not lead to the Vision` : "serves nothing";
      yield {
        at: link?.at ?? gap,
        about: gap,
        message: `The gap ${nameOf(gap)} ${fault}. Add \`→ serves: ${graph.vision?.id}\`, or drop the gap.`,
        related: link ? [{ at: link.to, message: `${link.to.id} is here` }] : [],
      };
    }
  },
});
