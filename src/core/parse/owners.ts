import type { Fact } from "../model/fact.ts";
import { groupBy } from "../model/lists.ts";
import type { Comment } from "./comments.ts";
import { type Document, sourceOf } from "./document.ts";
import { doubtAbout } from "./doubts.ts";
import { LIMITS, PastLimit } from "./limits.ts";
import type { Block } from "./remark.ts";

/** A block that is a fact or a thread, before its text is read. */
export interface Owner {
  block: Block;
  owner: Fact["owner"];
  /** Its last line, counting an unindented footer. */
  endLine: number;
  footer?: Comment;
  nestedIn?: number;
  /** The headings above it, outermost first. */
  headings: Block[];
}

/** A formatter that does not know GFM escapes the box, as `\[ ]` or `\[x\]`. */
const BOX = /^(\\?)[[［]([^[\]\d\n\\]?|\\[*_~<]| [ xX]|[xX] )\\?[\]］](?![([:])(?=\s|$|(?<=[ xX]\]|］))[ \t]*/;

/** The checkbox that opens an item, and the length of what it takes up. */
export function boxOf(
  doc: Document,
  { type, children }: Block,
): { box: NonNullable<Fact["box"]>; length: number } | undefined {
  const first = type === "item" ? children?.[0] : undefined;
  if (!first || first.type === "code") return undefined;
  const [whole, backslash = "", mark = ""] = BOX.exec(doc.line(first.line).slice(first.column - 1)) ?? [];
  const box = { mark, line: first.line, column: first.column + backslash.length };
  return whole ? { box, length: whole.length } : undefined;
}

/** Gives each footer to its block, and finds the threads that have none. In order of their first lines. */
export function findOwners(doc: Document, comments: Comment[]): Owner[] {
  const footers = comments.filter(({ kind }) => kind === "footer");
  const owners: Owner[] = [];
  let headings: Block[] = [];
  let taken = 0;
  let aboveHasFooter = false;

  for (let at = 0; at < doc.blocks.length; ) {
    const block = doc.blocks[at] as Block;
    const above = doc.blocks[at - 1];
    if (block.depth) headings = [...headings.filter(({ depth = 0 }) => depth < (block.depth ?? 0)), block];
    at = endOfUnit(doc, at, footers[taken]);
    let endLine = doc.blocks[at - 1]?.endLine ?? block.endLine;
    const own: Comment[] = [];
    for (let next = footers[taken]; next && next.start <= doc.end(endLine); next = footers[++taken]) {
      own.push(next);
      endLine = Math.max(endLine, doc.point(next.end).line);
    }
    const found = ownersIn(block, endLine, own, headings);
    const around = { above: aboveHasFooter ? undefined : above, below: doc.blocks[at] };
    aboveHasFooter = own.length > 0;
    for (const one of found)
      if (one.owner === "item" || one.owner === "paragraph") one.owner = doubtAbout(doc, one, around) ?? one.owner;
    const owned = new Set(found.map((owner) => owner.block));
    const threads = bareThreads(doc, block, owned).map(
      (item): Owner => ({
        block: item,
        owner: "item",
        endLine: item.endLine,
        headings,
        ...(item !== block && { nestedIn: block.line }),
      }),
    );
    for (const owner of [...found, ...threads].sort((a, b) => a.block.line - b.block.line)) owners.push(owner);
    if (owners.length > LIMITS.facts)
      throw new PastLimit(block.line, `it has more than ${LIMITS.facts} facts and threads. Split it.`);
  }
  return owners;
}

/** The index after a block and its unindented comments. A suppression between two blocks belongs to the one below. */
function endOfUnit(doc: Document, index: number, nextFooter: Comment | undefined): number {
  let end = index + 1;
  if (!nextFooter || doc.blocks[index]?.type === "rule") return end;
  const commentAt = (at: number): string | undefined => {
    const block = doc.blocks[at];
    const source = block?.type === "html" ? sourceOf(doc, block).trimStart() : "";
    return source.startsWith("<!--") ? source : undefined;
  };
  // Inside a run of comments, the search from the block above has already shown that no footer follows.
  const isSearched = commentAt(index) !== undefined && commentAt(index - 1) !== undefined;
  for (let at = end, source = commentAt(at); source && !(isSearched && at > end); source = commentAt(++at)) {
    const isAdjacent = at === end && doc.blocks[at]?.line === (doc.blocks[at - 1]?.endLine ?? 0) + 1;
    if (/^<!--\s*id\s*[:：]/i.test(source) || (isAdjacent && !/^<!--\s*memlint-disable/.test(source))) end = at + 1;
  }
  return end;
}

function ownersIn(top: Block, endLine: number, footers: Comment[], headings: Block[]): Owner[] {
  const blockOf = ({ leaf }: Comment): Block => {
    if (top.type === "item" && footers.length === 1) return top;
    return leaf.block.type === "row" ? leaf.block : (leaf.parents.findLast(({ type }) => type === "item") ?? top);
  };
  return [...groupBy(footers, blockOf)].flatMap(([block, own]) => {
    if (own.length > LIMITS.footers) {
      throw new PastLimit(
        block.line,
        `this block has more than ${LIMITS.footers} footers. Give each fact its own list item.`,
      );
    }
    const isShared = own.length > 1 || block.type === "row" || (block !== top && top.type !== "item");
    const owner = isShared ? "shared" : block.type === "item" || block.type === "heading" ? block.type : "paragraph";
    const extent = block === top ? { endLine } : { endLine: block.endLine, nestedIn: top.line };
    return own.map((footer): Owner => ({ block, owner, footer, headings, ...extent }));
  });
}

function bareThreads(doc: Document, block: Block, owned: Set<Block>): Block[] {
  if (owned.has(block)) return [];
  if (boxOf(doc, block)) return [block];
  return block.children?.flatMap((child) => bareThreads(doc, child, owned)) ?? [];
}
