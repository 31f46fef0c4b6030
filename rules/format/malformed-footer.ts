import { defineRule, readingProblems } from "../rule.ts";

export default defineRule({
  name: "malformed-footer",
  severity: "error",
  stopsEdits: "moves",
  check: ({ graph }) => readingProblems(graph, "footer"),
});
