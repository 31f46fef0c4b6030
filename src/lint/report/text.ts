import type { Finding, LintResult, Severity } from "../../core/model/finding.ts";
import { groupBy } from "../../core/model/lists.ts";
import { where } from "../../core/model/position.ts";
import { type Colors, printable } from "../../core/model/terminal.ts";
import { listed, plural } from "../../core/model/words.ts";
import { ruleOf } from "../catalog.ts";

const ORDER: Severity[] = ["error", "warning", "info"];

/** The findings that the text format shows in full. */
export function unfolded(findings: Finding[], verbose: boolean): Finding[] {
  return findings
    .filter(
      ({ rule, severity, preexisting }) =>
        verbose || (!preexisting && (severity === "error" || (severity === "warning" && !ruleOf({ rule }).routine))),
    )
    .sort(
      (a, b) =>
        Number(a.preexisting ?? 0) - Number(b.preexisting ?? 0) ||
        ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity),
    );
}

export interface TextOptions {
  verbose: boolean;
  colors: Colors;
  /** Masked lines, by file. */
  sources: Map<string, string[]>;
  /** What was checked, for the last line. */
  scope: string;
  accepted: number;
  /** Why warnings fail this run, if they do. */
  limit?: string;
  /** A layer that has no history gets all the checks that it can ever get, and so a verdict. */
  isOutsideGit?: boolean;
}

export function renderFindings(
  { findings, summary, unchecked }: LintResult,
  { verbose, colors, sources, scope, accepted, limit, isOutsideGit }: TextOptions,
): string {
  const paint = { error: colors.red, warning: colors.yellow, info: colors.blue };
  const shown = new Set(unfolded(findings, verbose));
  const blocks = withRepeats([...shown], verbose).map(
    ({ file, line, column, severity, rule, message, related, preexisting, repeats }) =>
      [
        `${colors.bold(printable(`${file}:${line}:${column}`))}  ${paint[severity](severity)}  ${colors.dim(rule + (preexisting ? " (already there)" : ""))}`,
        `  ${printable(message)}`,
        ...excerpt(sources.get(file)?.[line - 1], line, column).map(colors.dim),
        ...related
          .slice(0, verbose ? undefined : 5)
          .map((other) => colors.dim(printable(`  ${other.file}:${other.line}:${other.column}  ${other.message}`))),
        ...(repeats.length > 0 ? [`  Also at ${printable(listed(repeats.map(where)))}.`] : []),
      ].join("\n"),
  );

  const folded = findings.filter((finding) => !shown.has(finding));
  const lines = [
    ...groupBy(
      folded.filter(({ preexisting }) => !preexisting),
      ({ severity, rule }) => `${severity} ${rule}`,
    ).values(),
  ]
    .flatMap(([first, ...others]) =>
      first ? [{ first, names: [first, ...others].map(({ id, file }) => id ?? file) }] : [],
    )
    .sort((a, b) => ORDER.indexOf(a.first.severity) - ORDER.indexOf(b.first.severity))
    .map(({ first: { rule, severity }, names }) => {
      const cure = ruleOf({ rule }).routine ?? `See \`memlint lint --verbose --rule ${rule}\` with the same flags`;
      return `${paint[severity](severity)}  ${rule} ×${names.length}: ${printable(listed(names, 2))}. ${cure}.`;
    });
  const older = findings.filter((finding) => finding.preexisting && (verbose || !ruleOf(finding).neverNew)).length;
  if (older > 0 && !verbose)
    lines.push(
      colors.dim(
        `${plural(older, "older finding")} not caused by this change. --verbose lists ${older > 1 ? "them" : "it"}.`,
      ),
    );

  const counts = ORDER.flatMap((severity) =>
    summary[`${severity}s`] > 0 ? paint[severity](plural(summary[`${severity}s`], severity)) : [],
  );
  const verdict = counts.length > 0 ? counts.join(", ") : colors.green(older > 0 ? "No new findings" : "No findings");
  if (unchecked) lines.push(colors.yellow(unchecked));
  if (!unchecked || counts.length > 0 || isOutsideGit)
    lines.push(
      `${verdict} in ${scope}${accepted > 0 ? `; ${accepted} accepted by the baseline` : ""}.${limit ? ` ${limit}` : ""}`,
    );
  return [...blocks, lines.join("\n")].join("\n\n");
}

/** Of findings that say the same about one name, the first stands for all. */
function withRepeats(findings: Finding[], verbose: boolean): (Finding & { repeats: Finding[] })[] {
  const groups = groupBy(findings, (finding) => (!verbose && ruleOf(finding).foldsRepeats ? finding.message : finding));
  return [...groups.values()].flatMap(([first, ...repeats]) => (first ? { ...first, repeats } : []));
}

const WIDTH = 110;

function excerpt(text: string | undefined, line: number, column: number): string[] {
  if (!text?.trim()) return [];
  const from = text.length > WIDTH && column > WIDTH - 30 ? column - 50 : 0;
  const clean = (part: string): string => printable(part).replaceAll("\t", " ");
  const before = (from > 0 ? "…" : "") + clean(text.slice(from, column - 1));
  const after = clean(text.slice(column - 1, from + WIDTH)) + (text.length > from + WIDTH ? "…" : "");
  const gutter = " ".repeat(String(line).length);
  return [`  ${line} │ ${before}${after}`, ...(column > 1 ? [`  ${gutter} │ ${" ".repeat(before.length)}^`] : [])];
}
