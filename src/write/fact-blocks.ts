import type { Fact } from "../core/model/fact.ts";
import type { Document } from "../core/parse/document.ts";
import { boxOf } from "../core/parse/owners.ts";
import type { Block } from "../core/parse/remark.ts";
import type { Draft } from "./draft.ts";
import { parseMarkdown } from "./place.ts";
import { removeLines, type Splice } from "./splice.ts";

/** A fact as it is written, unmasked, in the blocks that an edit can change. */
export interface FactBlocks {
  doc: Document;
  /** The paragraph that opens it, and the offset of its first word, after any checkbox. */
  lead: Block;
  start: number;
  /** Its other paragraphs, tables and code. */
  prose: Block[];
  /** Its sub-bullets, but for those that hold facts of their own. */
  bullets: Block[];
  /** What puts a line inside the fact. */
  indent: string;
  /** The offset after a block's last word, before any comments that end it. */
  wordsEnd(block: Block): number;
  /** Replaces a block from an offset on, or with no text removes it. Its comments stay, the footer among them. */
  replace(block: Block, text: string, from?: number): Splice[];
}

/** Nothing unless the fact is a list item that opens with a paragraph, or a paragraph. */
export function blocksOf(draft: Draft, fact: Fact): FactBlocks | undefined {
  if (fact.owner !== "item" && fact.owner !== "paragraph") return undefined;
  const { file, line, column, endLine } = fact;
  const lines = draft.lines(file);
  const first = fact.nestedIn ?? line;
  const doc = parseMarkdown(lines.slice(first - 1, endLine).join("\n"), first);
  const block = doc.leaves
    .flatMap((leaf) => [...leaf.parents, leaf.block])
    .find((other) => other.line === line && other.column === column);
  const [lead, ...rest] = block?.children ?? (block ? [block] : []);
  if (!block || lead?.type !== "paragraph") return undefined;

  const inner = (draft.graph.fileAt(file)?.facts ?? []).filter((other) => other.line > line && other.line <= endLine);
  const own = rest.filter((child) => !inner.some((other) => other.line >= child.line && other.line <= child.endLine));
  // A footer that a formatter has indented too far stands in code.
  const footerStart = fact.footer && doc.offset(fact.footer.start.line, fact.footer.start.column);
  const comments = [...doc.source.matchAll(/<!--/g)]
    .filter(({ index }) => doc.source.includes("-->", index) && (!doc.isInside(index, "code") || index === footerStart))
    .map(({ index }) => ({ start: index, end: doc.source.indexOf("-->", index) + 3 }));
  return {
    doc,
    lead,
    start: doc.offset(lead.line, lead.column) + (boxOf(doc, block)?.length ?? 0),
    prose: own.filter(({ type }) => type !== "item" && type !== "html"),
    bullets: own.filter(({ type }) => type === "item"),
    indent: doc
      .line(lead.line)
      .slice(0, lead.column - 1)
      .replace(/[^\t>]/g, " "),
    wordsEnd(part) {
      const trimmed = (offset: number): number =>
        doc.source
          .slice(0, offset)
          .replace(/\n[\s>]*$/, "")
          .trimEnd().length;
      return comments.reduceRight(
        (at, { start, end }) => (end === at ? trimmed(start) : at),
        trimmed(doc.end(part.endLine)),
      );
    },
    replace(part, text, from = doc.offset(part.line, part.column)) {
      const to = doc.end(part.endLine);
      const kept = comments
        .filter(({ start }) => start >= from && start < to)
        .map(
          ({ start, end }) =>
            /(?:\n[ \t>]*| ?)$/.exec(doc.source.slice(from, start))?.[0] + doc.source.slice(start, end),
        )
        .join("");
      if (text === "" && kept === "") return removeLines(file, lines, [part]);
      return [{ file, start: doc.point(from), end: doc.point(to), text: (text + kept).trimStart() }];
    },
  };
}
