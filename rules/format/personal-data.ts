import { defineRule } from "../rule.ts";
import { maskedInMemory, sensitiveReport } from "../sensitive.ts";

export default defineRule({
  name: "personal-data",
  severity: "warning",
  reportsMasked: true,
  check: ({ graph }) =>
    maskedInMemory(graph, "personal").map((masked) =>
      sensitiveReport(masked, "Remove it, or replace it with a placeholder."),
    ),
});
