import { refusal } from "../core/model/errors.ts";
import { logPath } from "../core/model/layout.ts";
import { type Log, timeOf } from "../core/model/log.ts";
import { plural } from "../core/model/words.ts";
import { headingText } from "../core/parse/document.ts";
import type { Draft } from "./draft.ts";
import { parseMarkdown } from "./place.ts";
import { asProse } from "./prose.ts";
import { type Edit, insertBelow, replaceAt } from "./splice.ts";

export interface NewLog {
  name: string;
  summary: string;
  /** memlint itself, if not given. */
  agent?: string;
  /** A section of its own between the summary and the references. */
  section?: string;
  /** The entries under Memory References, by label. */
  references: Record<string, string[]>;
}

export function logEdit(log: NewLog): Edit {
  return { file: logPath(log.name), whole: logText(log) };
}

export function logText({ name, summary, agent = "memlint", section, references }: NewLog): string {
  const blocks = [
    `# Session (${timeOf(name)?.toISOString()})`,
    `**Agent:** ${asProse(agent)}`,
    "## Summary",
    ...paragraphsOf(summary),
    section,
    "## Memory References",
    entriesOf(references).join("\n") || "- (none)",
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function paragraphsOf(summary: string): string[] {
  return summary
    .split(/\n\s*\n/)
    .map(asProse)
    .filter(Boolean);
}

function entriesOf(references: NewLog["references"]): string[] {
  return Object.entries(references)
    .filter(([, ids]) => ids.length > 0)
    .map(([label, ids]) => `- ${label}: ${ids.join(", ")}`);
}

/** Adds paragraphs to the end of a log's summary, and entries to the end of its references. All else stays as it is. */
export function amendEdit(
  draft: Draft,
  { file }: Log,
  { summary, references }: Pick<NewLog, "summary" | "references">,
): Edit[] {
  const lines = draft.lines(file);
  const doc = parseMarkdown(lines.join("\n"));
  const sectionOf = (title: RegExp): typeof doc.blocks => {
    const first = doc.blocks.findIndex((block) => block.depth && title.test(headingText(doc, block)));
    const next = doc.blocks.findIndex((block, at) => at > first && block.depth);
    return first < 0 ? [] : doc.blocks.slice(first, next < 0 ? undefined : next);
  };
  const listed = sectionOf(/^\W*memory references?\b/i);
  const [heading] = listed;
  const last = listed.findLast(({ type }) => type === "item") ?? listed.at(-1);
  if (!heading || !last) throw refusal(`${file} has no Memory References to extend. Add that heading first.`);

  const edits: Edit[] = [];
  const paragraphs = paragraphsOf(summary).filter((paragraph) => !lines.includes(paragraph));
  const end = sectionOf(/^\W*summary\b/i).at(-1);
  if (paragraphs.length > 0 && end) edits.push(insertBelow(file, lines, end.endLine, `\n${paragraphs.join("\n\n")}`));
  else if (paragraphs.length > 0) edits.push(replaceAt(file, heading, 0, `${paragraphs.join("\n\n")}\n\n`));
  const entries = entriesOf(references).join("\n");
  if (entries === "") return edits;
  const line = doc.line(last.line);
  return [
    ...edits,
    /^[-*+] \(?none\)?\s*$/i.test(line)
      ? replaceAt(file, last, line.length, entries)
      : insertBelow(file, lines, last.endLine, last.type === "item" ? entries : `\n${entries}`),
  ];
}

/** The summary of a log that `verify --record` writes. */
export function recordSummary(passed: number, failed: number): string {
  return `Ran the acceptance checks of ${plural(passed + failed, "item")}: ${passed} passed, ${failed} failed.`;
}

/** Whether `verify --record` wrote it. Such a log is a part of a session, not one of its own. */
export function isRecord({ summary, declarations }: Log): boolean {
  const count = (wanted: string): number => declarations.filter(({ label }) => label === wanted).length;
  return summary === recordSummary(count("verified"), count("failed"));
}
