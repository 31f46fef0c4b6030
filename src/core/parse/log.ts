import { nameOfLog } from "../model/layout.ts";
import type { Log } from "../model/log.ts";
import { matches } from "../model/patterns.ts";
import { clipped, plainText } from "../model/words.ts";
import { type Document, headingText, isUnclosedFence, sourceOf } from "./document.ts";
import { entryStarts, type Ledger, labelOf, readEntry } from "./ledger-entry.ts";
import { LIMITS, PastLimit } from "./limits.ts";
import type { Block } from "./remark.ts";

/** Reads the part of a text from an offset on, which is the start of line `first`. */
export type ReadFrom = (offset: number, first: number) => Document;

export function readLog(source: string, file: string, readFrom: ReadFrom): Log {
  const ledger: Ledger = { mentions: new Set(), declarations: [], supersessions: [] };
  const log: Log = {
    name: nameOfLog(file),
    file,
    summary: summaryOf(source),
    mentions: [],
    declarations: ledger.declarations,
  };
  let offset = startOfLedger(source);
  // A log cannot be corrected, so a fence that is never closed must not hide its references.
  for (let retries = 0; offset !== undefined && retries < 8; retries++) {
    const doc = readFrom(offset, lineAt(source, offset));
    if (readSections(doc, ledger)) log.review = true;
    const last = doc.blocks.at(-1);
    offset =
      last && isUnclosedFence(doc, last) && last.endLine > last.line ? offset + doc.offset(last.line + 1) : undefined;
  }
  for (const { id } of ledger.declarations) ledger.mentions.delete(id);
  log.mentions = [...ledger.mentions];
  if (ledger.supersessions.length > 0) log.supersessions = ledger.supersessions;
  return log;
}

/** Where reading has to start: the last heading that is surely one, at or before the first that matters. */
function startOfLedger(source: string): number | undefined {
  for (const { index } of matches(/memory[ \t]+re(?:ference|view)/gi, source)) {
    const lead = source.slice(Math.max(0, index - 24), index);
    if (!/(?:^|\n)[^A-Za-z`\n]*$/.test(lead)) continue;
    // Nothing but a fence or an HTML block can make a `#` at the margin anything other than a heading.
    const doubt = firstOpening(source.slice(0, index));
    for (let at = Math.min(index, doubt); at > 0; ) {
      at = source.lastIndexOf("\n#", at - 1);
      if (at >= 0 && /^#{1,6}[ \t]/.test(source.slice(at + 1, at + 8)) && !source.startsWith("---")) return at + 1;
    }
    return 0;
  }
  return undefined;
}

/** The first line that could open a fence or an HTML block. */
function firstOpening(source: string): number {
  const firsts = ["```", "~~~", "<"].map((needle) => {
    let at = source.indexOf(needle);
    while (at > 0 && !/(?:^|\n) {0,3}$/.test(source.slice(Math.max(0, at - 4), at)))
      at = source.indexOf(needle, at + 1);
    return at < 0 ? Infinity : at;
  });
  return Math.min(...firsts);
}

function lineAt(source: string, offset: number): number {
  let line = 1;
  for (let at = source.indexOf("\n"); at >= 0 && at < offset; at = source.indexOf("\n", at + 1)) line++;
  return line;
}

/** Fills the ledger, and tells whether there is a Memory Review block. */
function readSections(doc: Document, ledger: Ledger): boolean {
  let isReview = false;
  let depth = 0;
  let subheading = "";
  let label = "";
  const entry = (block: Block, outer: string, isItem: boolean): string => {
    const start = doc.offset(block.line, block.column);
    const source = sourceOf(doc, block);
    if (source.length > LIMITS.paragraph || ledger.declarations.length + ledger.mentions.size > LIMITS.references) {
      throw new PastLimit(
        block.line,
        `Memory References has an entry of over ${LIMITS.paragraph / 1024} KB, or over ${LIMITS.references} ids. Shorten it.`,
      );
    }
    const starts = entryStarts(source);
    const parts = starts.map((from, at) => source.slice(from, starts[at + 1]));
    parts.forEach((part, at) => {
      readEntry(part, outer, isItem, (offset) => doc.point(start + (starts[at] ?? 0) + offset), ledger);
    });
    return labelOf(parts.at(-1) ?? "") ?? outer;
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
      subheading = depth > 0 ? title.replace(/:$/, "") : "";
      label = subheading;
      if (depth === 0 && /^memory references?\b/.test(title)) depth = block.depth;
    } else if (depth > 0 && block.children) {
      container(block, label);
    } else if (depth > 0 && !isUnclosedFence(doc, block)) {
      // A paragraph such as `Created:` labels the list below it.
      const introduces = /:[*_]*$/.test(doc.line(block.endLine).trimEnd());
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
