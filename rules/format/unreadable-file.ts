import { defineRule, readingProblems } from "../rule.ts";

export default defineRule({
  name: "unreadable-file",
  severity: "error",
  neverAccepted: true,
  stopsEdits: "all",
  check: ({ graph }) => readingProblems(graph, "unreadable"),
});
