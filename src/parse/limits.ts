/** remark takes quadratic time on some input, so text past these limits is refused. Real files stay far below them. */
export const LIMITS = {
  /** Lines of one top-level block, such as a list item or a fence. A run of plain lines counts as one. */
  blockLines: 5_000,
  /** List and quote markers on one line. */
  nesting: 32,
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
