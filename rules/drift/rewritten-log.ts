import type { Log } from "../../src/core/model/log.ts";
import { topOf } from "../../src/core/model/position.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "rewritten-log",
  severity: "warning",
  compares: true,
  needs: ["facts", "logs"],
  *check({ graph, change }) {
    if (!change) return;
    const oldNames = new Set(change.oldLogs.map(({ name }) => name));
    const added = new Set(change.logs.filter(({ name }) => !oldNames.has(name)));

    // Correcting an id that never existed loses nothing.
    const lostIn = (old: Log, log: Log): string[] => {
      const kept = new Set(log.declarations.map(({ id }) => graph.get(id)));
      return [...new Set(old.declarations.map(({ id }) => id))].filter(
        (id) => graph.get(id) && !kept.has(graph.get(id)),
      );
    };
    const takeRenamed = (old: Log): Log | undefined => {
      for (const log of added) {
        const isSame =
          log.summary === old.summary ||
          (old.declarations.length > 0 &&
            log.declarations.length === old.declarations.length &&
            lostIn(old, log).length === 0);
        if (isSame && added.delete(log)) return log;
      }
      return undefined;
    };

    for (const old of change.oldLogs) {
      const log = graph.logNamed(old.name) ?? takeRenamed(old);
      if (!log) {
        yield {
          at: topOf(old.file),
          message: "This log was deleted, which changes the age of every older fact. Restore it.",
        };
        continue;
      }
      const lost = lostIn(old, log);
      if (lost.length > 0) {
        yield {
          at: topOf(log.file),
          message: `This log no longer declares ${listed(lost)}. Restore it, and put any correction in a new log.`,
        };
      }
    }
  },
});
