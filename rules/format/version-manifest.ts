import { defineRule, readingProblems } from "../rule.ts";

export default defineRule({
  name: "version-manifest",
  severity: "error",
  stopsEdits: "moves",
  check: ({ graph }) => readingProblems(graph, "manifest"),
});
