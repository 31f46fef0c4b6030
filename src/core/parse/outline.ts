import { startsOfCode, withPlainCode } from "./fences.ts";
import { LIMITS, PastLimit } from "./limits.ts";
import { type Block, parseBlocks } from "./remark.ts";
import { shapesOf } from "./shape.ts";

/** Remembers what remark made of a piece of text. */
export type Memo = <Result>(key: string, parse: () => Result) => Result;

const LONGEST_FIRST_TRY = 100;

/** The top-level blocks of `lines`, whose first has the number `first`. */
export function outline(lines: string[], first: number, memo: Memo): Block[] {
  const plain = withPlainCode(lines);
  const blocks = outlineInPieces(plain.lines, first, memo);
  if (plain.openings.length === 0) return blocks;
  // Indented code starts before its indent, so only a real fence starts at the column of its first mark.
  const starts = new Set(startsOfCode(blocks));
  const isFence = (at: number): boolean => starts.has(`${first + at}:${(lines[at] as string).search(/\S/) + 1}`);
  return plain.openings.every(isFence) ? blocks : outlineInPieces(lines, first, memo);
}

/**
 * remark gets one piece at a time, up to and including the next line that looks like the start of a top-level block.
 * The last block that it finds may go on, so the next piece starts there. A piece that is all one block grows.
 */
function outlineInPieces(lines: string[], first: number, memo: Memo): Block[] {
  const { shapes, numbers, repeated } = shapesOf(lines, first);
  const blocks: Block[] = [];
  let start = 0;
  let length = lengthToCut(shapes, start);

  const placed = ({ type, line, column, endLine, depth, children }: Block): Block => ({
    type,
    line: numbers[start + line - 1] as number,
    column,
    endLine: (numbers[start + endLine] as number) - 1,
    depth,
    children: children?.map(placed).flatMap(unfolded),
  });
  const unfolded = (block: Block): Block[] =>
    block.type === "row" || (block.type === "item" && repeated.has(block.line)) ? eachLineOf(block) : [block];
  const isIndentedCode = ({ type, line }: Block): boolean =>
    type === "code" && !/^ {0,3}[`~]/.test(shapes[start + line - 1] ?? "");
  const isHashHeading = ({ depth, line, endLine }: Block): boolean => depth !== undefined && line === endLine;
  // Straight after a paragraph or definition, and next to indented code, remark reads a line differently than at the top of a text.
  // So no piece may start there.
  const canStart = (block: Block, above: Block | undefined): boolean =>
    !above ||
    !(
      isIndentedCode(block) ||
      isIndentedCode(above) ||
      (above.type === "paragraph" && above.endLine + 1 === block.line && !isHashHeading(block))
    );

  while (start < shapes.length) {
    const piece = shapes.slice(start, start + length);
    const isLast = start + length >= shapes.length;
    const text = isLast ? piece.join("\n") : withPlainEnd(piece);
    const parsed = memo(text, () => parseBlocks(text));
    const last = parsed.findLast((block, at) => canStart(block, parsed[at - 1]));
    const next = isLast || !last ? length : last.line - 1;
    if (next > 0) {
      for (const block of parsed) if (block.line <= next) for (const one of unfolded(placed(block))) blocks.push(one);
      start += next;
      length = lengthToCut(shapes, start);
    } else if (length <= LIMITS.blockLines) {
      length = Math.min(
        Math.max(length * 2 - 2, lengthToCut(shapes, start + length - 1) + length - 1),
        LIMITS.blockLines + 1,
      );
    } else {
      const message = `this block has more than ${LIMITS.blockLines} lines. Split it, or move it out of memory.`;
      throw new PastLimit(numbers[start] as number, message);
    }
  }
  return blocks;
}

/** Where the last line ends the block above it just as a heading would, remark gets a heading. That leaves fewer different pieces. */
function withPlainEnd(piece: string[]): string {
  const last = piece.at(-1) ?? "";
  const endsBlock = /^(?:#{1,6}|[-*+]) x$/.test(last) || (piece.at(-2) === "" && /^[-x>|`[\d]/.test(last));
  return (endsBlock ? piece.with(-1, "#") : piece).join("\n");
}

/** Rows of one shape reach remark as one line, and so do the items in the middle of a run. */
function eachLineOf(block: Block): Block[] {
  const on = (one: Block, line: number): Block => ({
    ...one,
    line,
    endLine: line,
    children: one.children?.map((child) => on(child, line)),
  });
  return Array.from({ length: block.endLine - block.line + 1 }, (_, at) => on(block, block.line + at));
}

/** How many shapes there are from `start` to the next that looks like the start of a top-level block, both included. */
function lengthToCut(shapes: string[], start: number): number {
  let end = start + 1;
  for (; end < shapes.length && end < start + LONGEST_FIRST_TRY; end++) {
    const shape = shapes[end] as string;
    const isAtMargin = shape !== "" && shape[0] !== " " && shape[0] !== "\t";
    if (isAtMargin && (shapes[end - 1] === "" || !"x>|<`~".includes(shape[0] as string))) break;
  }
  return end - start + 1;
}
