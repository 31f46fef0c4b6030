import { type Fact, isClosed, isInForce, isSuperseded, nameOf } from "../../src/core/model/fact.ts";
import { groupBy } from "../../src/core/model/lists.ts";
import { type Position, within } from "../../src/core/model/position.ts";
import { didYouMean } from "../../src/core/model/suggest.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "adr-mismatch",
  severity: "warning",
  needs: ["facts"],
  needsPerson: "drift",
  *check({ graph }) {
    const records = graph.present.filter(({ kind }) => kind === "record");
    const missing: { at: Position; from: Fact; id: string }[] = [];

    for (const record of records) {
      if (record.status !== "accepted" || isSuperseded(record)) continue;
      for (const mention of record.formalizes ?? []) {
        const at = within(record, mention);
        const fact = graph.get(mention.id);
        if (!fact) missing.push({ at, from: record, id: mention.id });
        else if (isSuperseded(fact)) {
          const message = `${record.id} is Accepted, but ${fact.id}, which it formalizes, is superseded. Retire the record, or name the successor.`;
          yield { at, about: record, key: fact.id, message, related: [{ at: fact, message: "superseded here" }] };
        }
      }
    }

    // Without a decision log here, a tag must mean one that is kept elsewhere.
    for (const fact of records.length > 0 ? graph.present : []) {
      if (fact.place !== "live" || !isInForce(fact)) continue;
      for (const tag of fact.records ?? []) {
        const at = within(fact, tag);
        const record = graph.get(tag.id);
        if (!record) missing.push({ at, from: fact, id: tag.id });
        else if (isSuperseded(record) && !isClosed(fact)) {
          const heir = graph.heirOf(record);
          const message = `${nameOf(fact)} is tagged (${tag.id}), which is retired. ${heir ? `Tag it (${heir.id.toUpperCase()})` : "Remove the tag"}, or supersede the fact.`;
          yield { at, about: fact, key: tag.id, message, related: [{ at: record, message: "retired here" }] };
        }
      }
    }

    for (const [first, ...others] of groupBy(missing, ({ at }) => at.file).values()) {
      if (!first) continue;
      const ids = [...new Set([first, ...others].map(({ id }) => id))];
      const message =
        first.from.kind === "record"
          ? `Accepted records formalize ${listed(ids)}, which no footer defines.${didYouMean(graph.suggest(first.id)) || " Correct the ids, or add the facts."}`
          : `Facts are tagged ${listed(ids)}, which the decision log lacks. Correct the tags, or add the records.`;
      yield {
        at: first.at,
        key: "missing",
        message,
        related: others.map(({ at, id }) => ({ at, message: `names ${id}` })),
      };
    }
  },
});
