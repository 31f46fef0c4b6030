import type { Diagnosis } from "../../core/model/finding.ts";
import type { Position } from "../../core/model/position.ts";
import { printable } from "../../core/model/terminal.ts";
import { type CiContext, repositoryPath } from "./ci.ts";
import { fingerprints } from "./fingerprint.ts";

const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const levels = { error: "error", warning: "warning", info: "note" };

/** SARIF 2.1.0. Old findings stay in, marked `unchanged`: code scanning closes the alerts that an upload lacks. */
export function renderSarif(findings: Diagnosis[], context: CiContext): string {
  const prints = fingerprints(findings, context.prefix);
  const hasBaseline = findings.some(({ preexisting }) => preexisting);
  const rules = context.rules.map(({ name, severity, summary, page }) => ({
    id: name,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
    help: { text: page, markdown: page },
    defaultConfiguration: { level: levels[severity] },
  }));
  const results = findings.map((finding, index) => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
    level: levels[finding.severity],
    message: plainText(finding.message),
    locations: [location(finding, context)],
    relatedLocations: finding.related.map((place, id) => ({
      id,
      ...location(place, context),
      message: plainText(place.message),
    })),
    // The only key that GitHub reads.
    partialFingerprints: { primaryLocationLineHash: prints[index] },
    ...(hasBaseline && { baselineState: finding.preexisting ? "unchanged" : "new" }),
  }));
  const driver = { name: "memlint", version: context.version, semanticVersion: context.version, rules };
  const runs = [{ tool: { driver }, columnKind: "utf16CodeUnits", results }];
  return `${JSON.stringify({ $schema: schema, version: "2.1.0", runs }, null, 2)}\n`;
}

function location(position: Position, context: CiContext): object {
  const uri = repositoryPath(position, context).split("/").map(encodeURIComponent).join("/");
  return {
    physicalLocation: {
      artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
      region: { startLine: position.line, startColumn: position.column },
    },
  };
}

/** Even in a plain message, SARIF reads `{0}` as a placeholder and `[text](target)` as a link. */
function plainText(message: string): { text: string } {
  const text = printable(message).replace(/[{}]/g, "$&$&");
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}
