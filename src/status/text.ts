import { type Colors, printable } from "../core/model/terminal.ts";
import { clipped, plural } from "../core/model/words.ts";
import type { GapProgress } from "../trace/model.ts";
import type { StatusResult } from "./model.ts";

const MOST_ROWS = 8;

function rows(title: string, lines: string[], colors: Colors): string[] {
  const more =
    lines.length > MOST_ROWS + 1 ? [`and ${lines.length - MOST_ROWS} more: \`memlint review\` lists them`] : [];
  const shown = more.length > 0 ? lines.slice(0, MOST_ROWS) : lines;
  return lines.length === 0
    ? []
    : [[colors.bold(title), ...[...shown, ...more].map((line) => `  ${printable(line)}`)].join("\n")];
}

function progressOf({ designs, openThreads, closedThreads, verification }: GapProgress): string {
  const threads = openThreads.length + closedThreads.length;
  const parts = [
    designs.length > 0 && plural(designs.length, "design"),
    threads > 0 && `${closedThreads.length}/${threads} threads closed`,
    verification !== "none" && verification,
  ];
  return parts.filter(Boolean).join(", ") || "not started";
}

export function renderStatus(
  { health, checks, gaps, delivered, inHand, gates, lastLog, next }: StatusResult,
  colors: Colors,
): string {
  const paint = { ok: colors.green, info: colors.dim, warn: colors.yellow, fail: colors.red };
  const overall = { healthy: colors.green, degraded: colors.yellow, critical: colors.red }[health];
  // Warnings are worth a line though they leave the health alone. The sandbox matters only to those who ask for it.
  const notable = checks.filter(({ name, status, detail }) =>
    status === "ok" ? name === "errors" && !detail.endsWith(" 0 warnings") : name !== "sandbox",
  );
  const table = notable.map(
    ({ name, status, detail }) => `  ${paint[status](status.padEnd(4))}  ${name.padEnd(7)}  ${printable(detail)}`,
  );
  return [
    [`${colors.bold("Health:")} ${overall(health)}`, ...table].join("\n"),
    ...(delivered > 0
      ? [`${colors.bold("Delivered:")} ${delivered} of ${plural(delivered + gaps.length, "gap")}`]
      : []),
    ...rows(
      "In hand",
      inHand.map(({ id, title }) => `${id}  ${clipped(title, 80)}`),
      colors,
    ),
    ...rows(
      "Open gaps",
      gaps.map((gap) => `${gap.id}  ${clipped(gap.title, 56)}  (${progressOf(gap)})`),
      colors,
    ),
    ...rows(
      "Waiting for a person",
      gates.map(({ id, title }) => `${id}  ${clipped(title, 80)}`),
      colors,
    ),
    ...(lastLog
      ? rows(`Last log: ${printable(lastLog.name)}`, [clipped(lastLog.summary, 300) || "(no summary)"], colors)
      : []),
    `${colors.bold(`Next: ${next.action}`)}\n  ${printable(next.reason)}\n  ${colors.cyan(printable(next.command))}`,
  ].join("\n\n");
}
