import type { Problem, Suppression } from "../model/layer.ts";
import { countLeading } from "../model/lists.ts";
import { matchAt, matches } from "../model/patterns.ts";
import { type Document, isFence, isUnclosedFence, type Leaf } from "./document.ts";
import { FOOTER_START, footerEnd } from "./footer.ts";
import { LIMITS, PastLimit } from "./limits.ts";

export interface Comment {
  kind: "footer" | "suppression";
  leaf: Leaf;
  start: number;
  end: number;
}

const OPENING = /<!(?:--|[–—])/g;
const AT_FOOTER = new RegExp(FOOTER_START.source, "iy");
const AT_SUPPRESSION = /<!--\s*memlint-disable(?:-file)?(?![\w-])/y;

/** The footers and suppression comments that are not examples, and the problems that hide footers from the reader. */
export function readComments(doc: Document): { comments: Comment[]; problems: Problem[] } {
  const comments: Comment[] = [];
  const problems: Problem[] = [];
  const hidden = (offset: number, message: string): void => {
    problems.push({ kind: "footer", ...doc.point(offset), message, key: "hidden" });
  };
  // The comment or unclosed fence that the search is in, and the next `-->`.
  let outer = { start: 0, end: 0, reported: false };
  let close = 0;

  for (const { index: start } of matches(OPENING, doc.source)) {
    const leaf = doc.leafAt(start);
    if (!leaf) continue;
    const isFooter = matchAt(AT_FOOTER, doc.source, start);
    if (start < outer.end) {
      if (isFooter && !outer.reported) {
        outer.reported = true;
        const { line } = doc.point(start);
        hidden(
          outer.start,
          `This comment is still open at the footer on line ${line}, and hides it. Close it with -->.`,
        );
      }
    } else if (leaf.block.type === "code" && !isOverIndented(doc, leaf)) {
      if (isFooter && isUnclosedFence(doc, leaf.block)) {
        hidden(leaf.start, "This code fence is never closed, so the footers below it read as examples. Close it.");
        outer = { start, end: leaf.end, reported: true };
      }
    } else if (leaf.block.type === "code" || !doc.isInside(start, "code")) {
      if (isFooter) {
        const { end } = footerEnd(doc.source, start);
        // In a table the bars of a footer part the backticks around it, but it is still meant as an example.
        const isExample = leaf.block.type === "row" && doc.source[start - 1] === "`" && doc.source[end] === "`";
        if (!isExample) comments.push({ kind: "footer", leaf, start, end });
        continue;
      }
      if (close !== -1 && close <= start) close = doc.source.indexOf("-->", start + 2);
      const isClosed = close !== -1 && close < leaf.end;
      // In a paragraph, `<!--` with no end is plain text.
      if (!doc.source.startsWith("<!--", start) || (!isClosed && leaf.block.type !== "html")) continue;
      outer = { start, end: isClosed ? close + 3 : leaf.end, reported: false };
      if (matchAt(AT_SUPPRESSION, doc.source, start))
        comments.push({ kind: "suppression", leaf, start, end: outer.end });
    }
  }
  return { comments, problems };
}

/** Formatters can indent a list item's comment so far that Markdown takes it for code. */
function isOverIndented(doc: Document, { block, parents, start, end }: Leaf): boolean {
  return (
    parents.at(-1)?.type === "item" &&
    !isFence(doc, block) &&
    doc.source.slice(start, end).trimStart().startsWith("<!--")
  );
}

/** `facts` are the line ranges of the file's facts, in order. */
export function readSuppressions(
  doc: Document,
  comments: Comment[],
  facts: { line: number; endLine: number }[],
): Suppression[] {
  const suppressions = comments.filter(({ kind }) => kind === "suppression");
  const excess = suppressions[LIMITS.suppressions];
  if (excess)
    throw new PastLimit(
      excess.leaf.block.line,
      `it has more than ${LIMITS.suppressions} suppression comments. Use memlint-disable-file.`,
    );
  return suppressions.map(({ leaf, start, end }) => {
    const [, file, names = ""] =
      /^<!--\s*memlint-disable(-file)?(.*?)(?:\s--|\s[–—]|-->|$)/s.exec(doc.source.slice(start, end)) ?? [];
    const at = doc.point(start);
    const rules = names.split(/[\s,]+/).filter(Boolean);
    if (file) return { ...at, rules };
    const around = facts.findLast(({ line, endLine }) => line <= at.line && at.line <= endLine);
    const top = countLeading(doc.blocks, ({ line }) => line <= at.line);
    // A comment that stands alone covers the block below it. Any other covers the block that it is in.
    const standsAlone = leaf.block.type === "html" && leaf.parents.length === 0;
    const block = standsAlone
      ? doc.blocks.find((next, index) => index >= top && next.type !== "html")
      : doc.blocks[top - 1];
    const covered = around ?? facts.find(({ line }) => line === block?.line) ?? block ?? leaf.block;
    return { ...at, rules, lines: [covered.line, covered.endLine] };
  });
}
