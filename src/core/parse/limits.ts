/** remark is quadratic on some input, and memory is finite, so text past these limits is refused. Real files stay far below them. */
export const LIMITS = {
  /** Lines of a file. */
  lines: 500_000,
  /** Characters of a line. */
  lineLength: 512 * 1024,
  /** Facts and threads of a file. */
  facts: 50_000,
  /** Suppression comments of a file. */
  suppressions: 2_000,
  /** Ids under the Memory References of a log. */
  references: 20_000,
  /** Code fences of a log that are never closed. The rest of the log is read again after each. */
  openFences: 20,
  /** Lines of one top-level block, such as a list item or a fence. A run of plain lines counts as one. */
  blockLines: 5_000,
  /** List and quote markers on one line. */
  nesting: 32,
  /** Columns of a table. */
  columns: 200,
  /** Footers that share one block. */
  footers: 20,
  /** Brackets, backticks and tildes in a paragraph whose inline markup has to be read. */
  marks: 2_000,
  /** Characters of such a paragraph. */
  paragraph: 128 * 1024,
};

export class PastLimit extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

/** Why a text is too large even to scan for secrets, if it is. */
export function excessOf(text: string): string | undefined {
  if (text.length <= LIMITS.lines) return undefined;
  for (let start = 0, line = 1; start < text.length; line++) {
    const next = text.indexOf("\n", start) + 1 || text.length;
    if (next - start > LIMITS.lineLength)
      return `line ${line} is longer than ${LIMITS.lineLength / 1024} KB. Move that data out of memory.`;
    if (line > LIMITS.lines) return `it has more than ${LIMITS.lines} lines. Split it.`;
    start = next;
  }
  return undefined;
}
