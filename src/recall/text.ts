import { type Colors, printable } from "../core/model/terminal.ts";
import type { RecallResult } from "./model.ts";

export function renderRecall({ entries, omitted }: RecallResult, colors: Colors): string {
  const blocks = entries.map(({ id, kind, title, text, state, file, line, serves, why, stale }) => {
    const label = `[${kind}${state === "live" ? "" : `, ${state}`}]`;
    const trail = [`${file}:${line}`, ...(serves.length > 0 ? [`serves ${serves.join(", ")}`] : []), why].join(" · ");
    return [
      `${colors.bold(printable(id))} ${label} ${printable(title)}`,
      ...(text ? [`  ${printable(text)}`] : []),
      ...(stale
        ? [colors.yellow(`  stale: it names ${printable(stale.join(", "))}, which the code no longer has`)]
        : []),
      colors.dim(`  ${printable(trail)}`),
    ].join("\n");
  });
  if (omitted > 0) blocks.push(`${omitted} more left out. Raise --limit or --budget.`);
  return blocks.join("\n") || "Nothing in memory matches.";
}

/** One entry to a line. Indenting each key would spend a quarter of the budget on spaces. */
export function recallJson({ version, entries, omitted }: RecallResult): string {
  return `{"version":${version},"entries":[${entries.map((entry) => `\n${JSON.stringify(entry)}`)}\n],"omitted":${omitted}}`;
}
