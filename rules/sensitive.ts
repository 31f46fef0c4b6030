import type { Severity } from "../src/core/model/finding.ts";
import { isMemoryPath } from "../src/core/model/layout.ts";
import { within } from "../src/core/model/position.ts";
import type { Sensitive } from "../src/core/model/sensitive.ts";
import type { Report, Rule } from "./rule.ts";

const CURES = {
  "secret-material": "Replace it with (REDACTED), and rotate it if it was ever committed or shared.",
  "personal-data": "Remove it, or replace it with a placeholder.",
};

/** `waiver` says how to accept a value that is harmless. */
export function sensitiveReport(
  file: string,
  found: Sensitive,
  waiver = "add lint:allow-secret-material to the line",
): Report {
  const message = `This line holds ${found.kind}. ${CURES[found.rule]} If it is harmless, ${waiver}.`;
  return { at: within({ file }, found), key: found.kind, message };
}

/** Reports what was masked when the memory files were read. */
export function defineSensitiveRule(name: Sensitive["rule"], severity: Severity): Rule {
  return {
    name,
    severity,
    *check({ graph }) {
      for (const { path, sensitive } of graph.layer.files) {
        if (sensitive && isMemoryPath(path))
          for (const found of sensitive) if (found.rule === name) yield sensitiveReport(path, found);
      }
    },
  };
}
