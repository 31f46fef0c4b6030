import type { Diagnosis, Severity } from "../../core/model/finding.ts";
import { printable } from "../../core/model/terminal.ts";
import { plural } from "../../core/model/words.ts";
import { type CiContext, repositoryPath } from "./ci.ts";

const commands = { error: "error", warning: "warning", info: "notice" };

/** Workflow commands. GitHub shows ten annotations of a kind for a step, so old findings are only counted. */
export function renderGithub(findings: Diagnosis[], context: CiContext): string {
  const fresh = findings.filter(({ preexisting }) => !preexisting);
  const count = (severity: Severity) =>
    plural(fresh.filter((finding) => finding.severity === severity).length, severity);
  const old = findings.length - fresh.length;
  const older = old > 0 ? ` Not caused by this change, and not shown: ${plural(old, "finding")}.` : "";
  const totals = `memlint: ${count("error")}, ${count("warning")}, ${count("info")}.${older}`;
  return `${[...fresh.map((finding) => annotation(finding, context)), totals].join("\n")}\n`;
}

function annotation(finding: Diagnosis, context: CiContext): string {
  const { rule, severity, line, column } = finding;
  const properties = Object.entries({ file: repositoryPath(finding, context), line, col: column, title: rule })
    .map(([key, value]) => `${key}=${escaped(String(value), /[%\n:,]/g)}`)
    .join(",");
  // The job's log shows the message without the properties, so it names the place too.
  const message = [finding, ...finding.related]
    .map((place) => `${repositoryPath(place, context)}:${place.line}: ${place.message}`)
    .join("\n");
  return `::${commands[severity]} ${properties}::${escaped(message, /[%\n]/g)}`;
}

/** `inert` has already removed carriage returns, the other character that would end a command. */
function escaped(text: string, special: RegExp): string {
  return printable(text).replace(special, encodeURIComponent);
}
