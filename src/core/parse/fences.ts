import type { Block } from "./remark.ts";

const FENCE = /^( *)(`{3,}(?!.*`)|~{3,})/;

/**
 * The lines with the code between each pair of fences made alike, since every sample would be a new shape for remark.
 * It is a guess, because a line of backticks may be no fence. `openings` are the lines, from 0, that it took for one.
 */
export function withPlainCode(lines: string[]): { lines: string[]; openings: number[] } {
  let plain = lines;
  const openings: number[] = [];
  for (let at = 0; at < lines.length; at++) {
    const opening = FENCE.exec(lines[at] as string);
    if (!opening) continue;
    const [, indent = "", fence = ""] = opening;
    // A line that is indented less may end the list item around the fence, and one like the fence may close it.
    const isInside = (line: string | undefined): boolean =>
      line !== undefined && (line === "" || (line.startsWith(indent) && !line.trimStart().startsWith(fence)));
    let end = at + 1;
    while (isInside(lines[end])) end++;
    const isClosed = lines[end] === indent + fence;
    if (isClosed && end > at + 2) {
      if (plain === lines) plain = [...lines];
      plain.fill(`${indent}x`, at + 1, end);
      openings.push(at);
    }
    at = isClosed ? end : end - 1;
  }
  return { lines: plain, openings };
}

/** The line and column at which each block of code starts, as `line:column`. */
export function startsOfCode(blocks: Block[]): string[] {
  return blocks.flatMap(({ type, line, column, children = [] }) =>
    type === "code" ? `${line}:${column}` : startsOfCode(children),
  );
}
