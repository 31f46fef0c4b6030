import { topOf } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

const TIMED = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])-(?:[01]\d|2[0-3])[0-5]\d[0-5]\d(?!\d)/;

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
  },
});
