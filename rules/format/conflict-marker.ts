import { defineRule, readingProblems } from "../rule.ts";

export default defineRule({
  name: "conflict-marker",
  severity: "error",
  neverAccepted: true,
  stopsEdits: "all",
  check: ({ graph }) => readingProblems(graph, "conflict"),
});
