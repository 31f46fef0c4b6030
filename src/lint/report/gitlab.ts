import type { Diagnosis } from "../../core/model/finding.ts";
import { printable } from "../../core/model/terminal.ts";
import { type CiContext, repositoryPath } from "./ci.ts";
import { fingerprints } from "./fingerprint.ts";

const severities = { error: "major", warning: "minor", info: "info" };

/** A Code Quality report. Old findings stay in: GitLab compares it with the target branch's, and would call them fixed. */
export function renderGitlab(findings: Diagnosis[], context: CiContext): string {
  const prints = fingerprints(findings, context.prefix);
  const issues = findings.map((finding, index) => ({
    description: printable(finding.message),
    check_name: finding.rule,
    fingerprint: prints[index],
    severity: severities[finding.severity],
    location: { path: repositoryPath(finding, context), lines: { begin: finding.line } },
  }));
  return `${JSON.stringify(issues, null, 2)}\n`;
}
