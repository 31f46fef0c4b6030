/** Lines and columns start at 1. Columns count UTF-16 units, after any byte order mark. */
export interface Point {
  line: number;
  column: number;
}

export interface Position extends Point {
  /** Relative to the root, with forward slashes. */
  file: string;
}

/** `end` is the first point after the range. */
export interface Range {
  start: Point;
  end: Point;
}

export function topOf(file: string): Position {
  return { file, line: 1, column: 1 };
}

export function within({ file }: { file: string }, { line, column }: Point): Position {
  return { file, line, column };
}

export function where({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}
