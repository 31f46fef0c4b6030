import { LIMITS, PastLimit } from "./limits.ts";
import { type Block, parseBlocks } from "./remark.ts";
import { shapeOf } from "./shape.ts";

/** Remembers what remark made of a piece of text. */
export type Memo = <Result>(key: string, parse: () => Result) => Result;

const CUT = /^(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]/;
const LONGEST_FIRST_TRY = 100;

/**
 * The top-level blocks of `lines`, whose first has the number `first`.
 *
 * remark gets one piece at a time, up to and including the next line that looks like a list item or a heading.
 * The last block that it finds may go on, so the next piece starts there. A piece that is all one block grows.
 */
export function outline(lines: string[], first: number, memo: Memo): Block[] {
  const shapes = lines.map((line, at) => shapeOf(line, lines[at + 1] ?? "", first + at));
  const blocks: Block[] = [];
  let start = 0;
  let length = lengthToCut(shapes, start);
  while (start < shapes.length) {
    const text = shapes.slice(start, start + length).join("\n");
    const parsed = memo(`b${text}`, () => parseBlocks(text));
    // After indented code remark opens fewer kinds of list, so a piece must not start there.
    const last = parsed.findLast(
      (_, at) =>
        parsed[at - 1]?.type !== "code" || /^ {0,3}[`~]/.test(shapes[start + (parsed[at - 1]?.line ?? 1) - 1] ?? ""),
    );
    const isFinal = start + length >= shapes.length;
    const next = isFinal || !last ? length : last.line - 1;
    if (next > 0) {
      for (const block of parsed) if (block.line <= next) blocks.push(shifted(block, first + start - 1));
      start += next;
      length = lengthToCut(shapes, start);
    } else if (length <= LIMITS.blockLines) {
      length = Math.min(length * 2, LIMITS.blockLines + 1);
    } else {
      const message = `this block has more than ${LIMITS.blockLines} lines. Split it, or move it out of memory.`;
      throw new PastLimit(first + start, message);
    }
  }
  return blocks;
}

function lengthToCut(shapes: string[], start: number): number {
  let length = 2;
  while (length < LONGEST_FIRST_TRY && !CUT.test(shapes[start + length - 1] ?? "- ")) length++;
  return length;
}

function shifted(block: Block, by: number): Block {
  const copy = { ...block, line: block.line + by, endLine: block.endLine + by };
  if (block.children) copy.children = block.children.map((child) => shifted(child, by));
  return copy;
}
