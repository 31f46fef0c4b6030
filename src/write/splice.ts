import type { Point, Range } from "../core/model/position.ts";

/** Replaces a range of a file. Its text has LF line ends, which become the file's own. */
export interface Splice extends Range {
  file: string;
  text: string;
}

/** A whole new file, or with a null text the removal of one. */
export interface WholeFile {
  file: string;
  whole: string | null;
}

export type Edit = Splice | WholeFile;

function insertAt(file: string, at: Point, text: string): Splice {
  return { file, start: at, end: at, text };
}

export function replaceAt(file: string, { line, column }: Point, length: number, text: string): Splice {
  return { file, start: { line, column }, end: { line, column: column + length }, text };
}

/** Adds lines below `line`. They go in before its line end, so a file that has no final newline gains none. */
export function insertBelow(file: string, lines: string[], line: number, text: string): Splice {
  return insertAt(file, { line, column: (lines[line - 1]?.length ?? 0) + 1 }, `\n${text}`);
}

/** Adds a block at the end of a file, after a blank line. */
export function appendBlock(file: string, lines: string[], text: string): Splice {
  const last = lines.findLastIndex((line) => line.trim() !== "") + 1;
  return last === 0 ? insertAt(file, { line: 1, column: 1 }, `${text}\n`) : insertBelow(file, lines, last, `\n${text}`);
}

/** Removes whole lines, and a blank line with them wherever two would otherwise meet. */
export function removeLines(file: string, lines: string[], ranges: { line: number; endLine: number }[]): Splice[] {
  const isBlank = (line: number): boolean => (lines[line - 1] ?? "").trim() === "";
  const runs: [number, number][] = [];
  for (const { line, endLine } of ranges.toSorted((a, b) => a.line - b.line)) {
    const last = runs.at(-1);
    if (last && (line <= last[1] + 1 || (line === last[1] + 2 && isBlank(line - 1))))
      last[1] = Math.max(last[1], endLine);
    else runs.push([line, endLine]);
  }
  return runs.map(([first, last]) => {
    const leavesGap = first > 1 && isBlank(first - 1) && isBlank(last + 1);
    return {
      file,
      start: { line: leavesGap ? first - 1 : first, column: 1 },
      end: { line: last + 1, column: 1 },
      text: "",
    };
  });
}

export function lineEndOf(stored: string): string {
  return /\r\n?|\n/.exec(stored)?.[0] ?? "\n";
}

/** Applies splices that do not overlap to a text as it is stored. No other byte changes. */
export function spliced(stored: string, splices: Splice[]): string {
  const starts = [
    stored.startsWith("\uFEFF") ? 1 : 0,
    ...[...stored.matchAll(/\r\n?|\n/g)].map(({ 0: end, index }) => index + end.length),
  ];
  const offsetOf = ({ line, column }: Point): number =>
    Math.min(stored.length, (starts[line - 1] ?? stored.length) + column - 1);
  const lineEnd = lineEndOf(stored);
  let result = "";
  let from = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => offsetOf(a.start) - offsetOf(b.start))) {
    result += stored.slice(from, offsetOf(start)) + text.replaceAll("\n", lineEnd);
    from = offsetOf(end);
  }
  return result + stored.slice(from);
}
