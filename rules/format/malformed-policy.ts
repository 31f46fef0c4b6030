import { defineRule, readingProblems } from "../rule.ts";

export default defineRule({
  name: "malformed-policy",
  severity: "error",
  stopsEdits: "moves",
  check: ({ graph }) => readingProblems(graph, "policy"),
});
