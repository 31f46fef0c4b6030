import { countLeading } from "../model/lists.ts";
import type { Point } from "../model/position.ts";

/** Text with LF line ends, by line and by offset. */
export interface Text {
  source: string;
  /** The number of the first line in `source`. */
  first: number;
  lines: string[];
  line(number: number): string;
  offset(line: number, column?: number): number;
  /** The offset of a line's end. */
  end(line: number): number;
  point(offset: number): Point;
}

export function indexText(source: string, first = 1): Text {
  const lines = source.split("\n");
  let total = 0;
  const starts = lines.map(({ length }) => {
    total += length + 1;
    return total - length - 1;
  });
  const offset = (line: number, column = 1): number => (starts[line - first] ?? source.length) + column - 1;
  return {
    source,
    first,
    lines,
    line: (number) => lines[number - first] ?? "",
    offset,
    end: (line) => offset(line) + (lines[line - first]?.length ?? 0),
    point(at) {
      const index = Math.max(0, countLeading(starts, (start) => start <= at) - 1);
      return { line: index + first, column: at - (starts[index] ?? 0) + 1 };
    },
  };
}
