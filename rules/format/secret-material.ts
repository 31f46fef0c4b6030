import { defineRule } from "../rule.ts";
import { maskedInMemory, sensitiveReport } from "../sensitive.ts";

export default defineRule({
  name: "secret-material",
  severity: "error",
  neverAccepted: true,
  reportsMasked: true,
  check: ({ graph, credentials = [] }) =>
    [...maskedInMemory(graph, "credential"), ...credentials].map((masked) =>
      sensitiveReport(
        masked,
        "Replace it with (REDACTED), and rotate it if it was ever committed or shared.",
        graph.fileAt(masked.file) !== undefined,
      ),
    ),
});
