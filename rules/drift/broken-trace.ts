import { resolveTargets, type Unknown } from "../../src/core/graph/links.ts";
import { nameOf } from "../../src/core/model/fact.ts";
import { VISION } from "../../src/core/model/layout.ts";
import { groupBy } from "../../src/core/model/lists.ts";
import { within } from "../../src/core/model/position.ts";
import { didYouMean } from "../../src/core/model/suggest.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "broken-trace",
  severity: "error",
  vision: "softens",
  needs: ["facts"],
  looksOutside: true,
  needsPerson: "drift",
  *check({ graph, outside }) {
    const missing = (subject: string, { target }: Unknown): string => {
      const lacksFooter = !graph.vision && graph.fileAt(VISION);
      const advice = lacksFooter
        ? ` If it is the Vision, ${VISION} has lost its footer: restore it.`
        : " Name an id that exists, or remove the link.";
      const cure = didYouMean(graph.suggest(target.id)) || advice;
      return `${subject} serves ${target.id}, which does not exist.${cure}`;
    };

    // The gaps under a heading share its link, and with it one fault.
    const byPlace = groupBy(graph.brokenLinks, ({ from, target }) => `${from.file}:${target.line}:${target.column}`);
    for (const [link] of byPlace.values()) {
      if (!link) continue;
      const { from, target, certain } = link;
      const inHeading = from.inherits?.includes(target);
      yield {
        at: within(from, target),
        about: inHeading ? undefined : from,
        key: target.id,
        message: missing(inHeading ? "This heading" : nameOf(from), link),
        doubtful: !certain,
      };
    }

    for (const tag of outside.tags) {
      for (const link of resolveTargets(tag.targets, graph).unknown) {
        yield {
          at: tag.commit ? tag : within(tag, link.target),
          key: link.target.id,
          message: missing(tag.commit ? `Commit ${tag.commit.hash}` : tag.file, link),
          // A commit's message cannot be edited.
          doubtful: !link.certain || tag.commit !== undefined,
        };
      }
    }
  },
});
