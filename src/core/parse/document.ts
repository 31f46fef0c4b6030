import { countLeading } from "../model/lists.ts";
import { matches } from "../model/patterns.ts";
import { oneLine } from "../model/words.ts";
import { FOOTER_START, footerEnd } from "./footer.ts";
import { readCells, readInlines, readWords } from "./inline.ts";
import { LIMITS, PastLimit } from "./limits.ts";
import { type Memo, outline } from "./outline.ts";
import type { Block, Inline } from "./remark.ts";
import { indexText, type Text } from "./text.ts";

/** A block with no blocks inside it. Each row of a table is one. */
export interface Leaf {
  block: Block;
  /** The blocks around it, outermost first. */
  parents: Block[];
  start: number;
  end: number;
}

export interface Document extends Text {
  blocks: Block[];
  leaves: Leaf[];
  leafAt(offset: number): Leaf | undefined;
  /** A leaf's inline markup, by offsets into the document. */
  spans(leaf: Leaf): Inline[];
  /** The Markdown in each cell of a table row. */
  cells(row: string): string[];
  /** Inline Markdown as one line of display text. */
  words(markdown: string): string;
  /** Whether the offset lies in code, or in struck text, where nothing counts. */
  isInside(offset: number, ...types: ("code" | "struck")[]): boolean;
}

const FRONT_MATTER =
  /^---[ \t]*\n(?=[\w"'-]+[ \t]*[:：]|---|#[^\n]*\n[\w-]+:)(?:[^\n]*\n)*?(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** How many lines of front matter a file opens with. Text with a footer in it is Markdown between two rules. */
export function frontMatterLines(source: string): number {
  const [found] = FRONT_MATTER.exec(source) ?? [];
  return found && found.search(FOOTER_START) < 0 ? found.trimEnd().split("\n").length : 0;
}

/** `source` starts on line `first` of its file, at a top-level block. */
export function readDocument(source: string, memo: Memo, first = 1): Document {
  const text = indexText(source, first);
  const lines = closeFooters(text);
  if (first === 1) lines.fill("", 0, frontMatterLines(source));
  return documentOf(text, outline(lines, first, memo), memo);
}

/** To Markdown an unclosed comment swallows all that follows, but an unclosed footer must not hide later facts. */
function closeFooters(text: Text): string[] {
  const lines = [...text.lines];
  for (const { index } of matches(FOOTER_START, text.source)) {
    const { end, closed } = footerEnd(text.source, index);
    if (!closed) lines[text.point(end).line - text.first] += " -->";
  }
  return lines;
}

export function documentOf(text: Text, blocks: Block[], memo: Memo): Document {
  const leaves: Leaf[] = [];
  const collect = (children: Block[], parents: Block[]): void => {
    for (const block of children) {
      if (block.children) collect(block.children, [...parents, block]);
      else leaves.push({ block, parents, start: text.offset(block.line, block.column), end: text.end(block.endLine) });
    }
  };
  collect(blocks, []);

  const leafAt = (offset: number): Leaf | undefined => {
    const leaf = leaves[countLeading(leaves, ({ start }) => start <= offset) - 1];
    return leaf && offset < leaf.end ? leaf : undefined;
  };

  const codeAndStruck = new Map<Leaf, Inline[]>();
  const isInside = (offset: number, ...types: Inline["type"][]): boolean => {
    const leaf = leafAt(offset);
    if (!leaf || leaf.block.type === "code") return leaf !== undefined;
    const spans = codeAndStruck.get(leaf) ?? spansOf(text.source, leaf, memo, false);
    codeAndStruck.set(leaf, spans);
    return spans.some(({ type, start, end }) => types.includes(type) && start < offset && offset < end);
  };

  return {
    ...text,
    blocks,
    leaves,
    leafAt,
    isInside,
    spans: (leaf) => spansOf(text.source, leaf, memo, true),
    cells(row) {
      if (row.split("|").length <= LIMITS.marks) return readCells(row, memo);
      const { line } = text.point(text.source.indexOf(row));
      throw new PastLimit(line, `this table has more than ${LIMITS.columns} columns. Split it.`);
    },
    words: (markdown) => readWords(markdown, memo),
  };
}

function spansOf(source: string, { block, start, end }: Leaf, memo: Memo, withLinks: boolean): Inline[] {
  if (block.type === "code" || block.type === "html") return [];
  const paragraph = source.slice(start, end);
  if (!(withLinks ? /`|~~|\][(:]/ : /`|~~/).test(paragraph)) return [];
  requireReadable(paragraph, block.line);
  return readInlines(paragraph, block.type === "row", withLinks, memo).map((inline) => ({
    ...inline,
    start: start + inline.start,
    end: start + inline.end,
  }));
}

function requireReadable(paragraph: string, line: number): void {
  if (paragraph.length <= LIMITS.marks) return;
  const count = (text: string, marks: RegExp): number => text.match(marks)?.length ?? 0;
  // Emphasis reaches remark only inside the targets of links.
  const targets = paragraph.match(/\][(:] *\S*/g)?.join(" ") ?? "";
  const marks = count(paragraph, /[[\]<]|`+|~+/g) + count(targets, /\*|\b_|_\b/g);
  if (paragraph.length <= LIMITS.paragraph && marks <= LIMITS.marks) return;
  const limits = `${LIMITS.paragraph / 1024} KB or ${LIMITS.marks} brackets, backticks and tildes`;
  throw new PastLimit(line, `this paragraph has more than ${limits}. Split it, or put it in a code fence.`);
}

export function sourceOf(text: Text, { line, column, endLine }: Block): string {
  return text.source.slice(text.offset(line, column), text.end(endLine));
}

/** Without a closing `{#anchor}`, which site generators take as the heading's address. */
export function headingText(doc: Document, heading: Block): string {
  const source = sourceOf(doc, heading);
  const isUnderlined = heading.endLine > heading.line;
  const inner = isUnderlined ? source.slice(0, source.lastIndexOf("\n")) : oneLine(source).replace(/^#+ ?| #+$/g, "");
  return doc.words(
    inner
      .trimEnd()
      .replace(/\{:? ?#[^{}]+\}$/, "")
      .trimEnd(),
  );
}

export function isFence(text: Text, block: Block): boolean {
  return block.type === "code" && /^(?:```|~~~)/.test(text.line(block.line).slice(block.column - 1));
}

/** Whether the block is a fence with no closing line, which therefore runs to the end of its list item or file. */
export function isUnclosedFence(text: Text, block: Block): boolean {
  if (!isFence(text, block)) return false;
  const opening = /^(?:`+|~+)/.exec(text.line(block.line).slice(block.column - 1))?.[0] ?? "";
  const last = text
    .line(block.endLine)
    .replace(/^[\s>]+/, "")
    .trimEnd();
  return block.endLine === block.line || !last.startsWith(opening) || /[^`~]/.test(last);
}
