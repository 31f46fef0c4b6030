import { footerAt } from "../../src/core/model/fact.ts";
import { dateOf, type Log } from "../../src/core/model/log.ts";
import { topOf } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

const TIMED = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])-(?:[01]\d|2[0-3])[0-5]\d[0-5]\d(?!\d)/;

const MOST_OF_A_YEAR = 300 * 24 * 60 * 60 * 1000;

export default defineRule({
  name: "date-only-session",
  severity: "warning",
  *check({ graph }) {
    for (const { name, file } of graph.layer.logs) {
      if (TIMED.test(name)) continue;
      yield {
        at: topOf(file),
        message:
          "Logs are ordered by name, and this one's is not a date and time. Rename it to YYYY-MM-DD-HHMMSS.md, in UTC.",
      };
    }

    for (const { name, file } of graph.misdated) {
      yield {
        at: topOf(file),
        key: "future",
        message: `The log ${name} is dated in the future, so what it uses never fades. Rename it to the day that it was written.`,
      };
    }

    // A year that is too early shows where a log uses a fact that did not exist yet.
    const early = new Set<Log>();
    for (const fact of graph.live) {
      const log = graph.layer.logs[graph.usage(fact).logs[0] ?? -1];
      const { created = "" } = fact.footer ?? {};
      if (!log || early.has(log) || log.name > created) continue;
      if (!(Date.parse(created) - Date.parse(dateOf(log.name) ?? "") > MOST_OF_A_YEAR)) continue;
      early.add(log);
      yield {
        at: topOf(log.file),
        key: "early",
        message: `The log ${log.name} uses ${fact.id}, which was created on ${created}. If the log's year is mistyped, rename it.`,
        related: [{ at: footerAt(fact), message: "created here" }],
      };
    }
  },
});
