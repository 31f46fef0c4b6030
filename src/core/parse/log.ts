import { nameOfLog } from "../model/layout.ts";
import type { Log } from "../model/log.ts";
import { matches } from "../model/patterns.ts";
import { clipped, plainText } from "../model/words.ts";
import { type Document, headingText, isUnclosedFence, sourceOf } from "./document.ts";
import { type Entries, entryLabel, entryStarts, readEntry } from "./ledger-entry.ts";
import { LIMITS, PastLimit } from "./limits.ts";
import { plainPunctuation } from "./punctuation.ts";
import type { Block } from "./remark.ts";

/** Reads the part of a text from an offset on, which is the start of line `first`. */
export type ReadFrom = (offset: number, first: number) => Document;

export function readLog(source: string, file: string, readFrom: ReadFrom): Log {
  const entries: Entries = { mentions: new Set(), declarations: [], supersessions: [] };
  const log: Log = {
    name: nameOfLog(file),
    file,
    summary: summaryOf(source),
    mentions: [],
    declarations: entries.declarations,
  };
  let offset = startOfReferences(source);
  // A log cannot be corrected, so a fence that is never closed must not hide its references.
  for (let retries = 0; offset !== undefined; retries++) {
    const doc = readFrom(offset, lineAt(source, offset));
    if (retries > LIMITS.openFences)
      throw new PastLimit(doc.first - 1, `more than ${LIMITS.openFences} code fences are never closed. Close them.`);
    if (readSections(doc, entries)) log.review = true;
    const last = doc.blocks.at(-1);
    offset =
      last && isUnclosedFence(doc, last) && last.endLine > last.line ? offset + doc.offset(last.line + 1) : undefined;
  }
  for (const { id } of entries.declarations) entries.mentions.delete(id);
  log.mentions = [...entries.mentions];
  if (entries.supersessions.length > 0) log.supersessions = entries.supersessions;
  const lists = log.review ? [...source.matchAll(/^<!-- logs read:([^<>]*)-->/gm)] : [];
  if (lists.length > 0) log.logsRead = lists.map(([, names]) => names).join(",");
  return log;
}

/** Where parsing can start: at the last sure heading up to the first Memory References or Memory Review. Nothing if there is neither. */
function startOfReferences(source: string): number | undefined {
  for (const { index } of matches(/memory[ \t]+re(?:ference|view)/gi, source)) {
    const lead = source.slice(Math.max(0, index - 24), index);
    if (/(?:^|\n)[^A-Za-z`\n]*$/.test(lead)) return source.startsWith("---") ? 0 : lastSureHeading(source, index);
  }
  return undefined;
}

/**
 * The last heading up to the one on the line of `offset` that is surely a heading. A `#` at the margin is one unless it is
 * inside a fence or an HTML block, and only a parse can tell where those end.
 */
function lastSureHeading(source: string, offset: number): number {
  const text = `\n${source.slice(0, offset)}`;
  const opening = /\n {0,3}(?:```|~~~|<)/.exec(text)?.index;
  return matches(/\n#{1,6}[ \t]/g, text.slice(0, opening)).at(-1)?.index ?? 0;
}

function lineAt(source: string, offset: number): number {
  let line = 1;
  for (let at = source.indexOf("\n"); at >= 0 && at < offset; at = source.indexOf("\n", at + 1)) line++;
  return line;
}

/** Reads the entries under Memory References, and tells whether there is a Memory Review block. */
function readSections(doc: Document, entries: Entries): boolean {
  let isReview = false;
  let depth = 0;
  let subheading = "";
  let label = "";
  const entry = (block: Block, outer: string, isItem: boolean): string => {
    const start = doc.offset(block.line, block.column);
    const source = plainPunctuation(sourceOf(doc, block));
    if (source.length > LIMITS.paragraph || entries.declarations.length + entries.mentions.size > LIMITS.references) {
      throw new PastLimit(
        block.line,
        `Memory References has an entry of over ${LIMITS.paragraph / 1024} KB, or over ${LIMITS.references} ids. Shorten it.`,
      );
    }
    const starts = entryStarts(source);
    const parts = starts.map((from, at) => source.slice(from, starts[at + 1]));
    parts.forEach((part, at) => {
      readEntry(part, outer, isItem, (offset) => doc.point(start + (starts[at] ?? 0) + offset), entries);
    });
    return entryLabel(parts.at(-1) ?? "") ?? outer;
  };
  const container = ({ type, children = [] }: Block, outer: string): void => {
    let inner = outer;
    for (const child of children) {
      if (child.children) container(child, inner);
      else if (type === "table") entry(child, outer, false);
      else inner = entry(child, inner, type === "item" && child.type === "paragraph");
    }
  };

  for (const block of doc.blocks) {
    if (block.depth) {
      const title = headingText(doc, block)
        .toLowerCase()
        .replace(/^[^a-z]+/, "");
      const opensReview = /^memory review\b/.test(title);
      isReview ||= opensReview;
      if (opensReview || block.depth <= depth) depth = 0;
      subheading = depth > 0 ? title.replace(/[:：]$/, "") : "";
      label = subheading;
      if (depth === 0 && /^memory references?\b/.test(title)) depth = block.depth;
    } else if (depth > 0 && block.children) {
      container(block, label);
    } else if (depth > 0 && !isUnclosedFence(doc, block)) {
      // A paragraph such as `Created:` labels the list below it.
      const introduces = /[:：][*_]*$/.test(doc.line(block.endLine).trimEnd());
      const own = entry(block, introduces ? "" : subheading, false);
      label = introduces ? own : subheading;
    }
  }
  return isReview;
}

/** The paragraph under Summary, else the first that is more than a `**Key:** value` header. Only for display and search. */
function summaryOf(source: string): string {
  const opening = source.slice(0, 3000).replace(/^---\n.*?\n---\n/s, "");
  const start = /^#{1,6} +summary\b.*/im.exec(opening);
  const [body = ""] = opening.slice(start ? start.index + start[0].length : 0).split(/^#{1,6} +memory references/im, 1);
  const paragraph =
    /^(?![#\s]|[-=]{3}|(?:- )?\*\*(?:agent|date|author|session|duration|user|model|branch)\b).+(?:\n(?!#).+)*/im.exec(
      body,
    )?.[0];
  return clipped(plainText(paragraph?.slice(0, 500) ?? ""), 400);
}
