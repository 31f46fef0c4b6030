/** A line that starts at the margin, with the indented and blank lines below it. */
export interface Stretch {
  text: string;
  line: number;
  /** The first line of the next. */
  nextLine: number;
  isItem: boolean;
  /** How many stretches above it are not list items. */
  place: number;
}

/** A text as list items, and the headings and other text around them. That is its frame. */
export interface Layout {
  stretches: Stretch[];
  frame: Stretch[];
  /** Nothing if a fence or HTML outside an item could turn items into its content. */
  frameText: string | undefined;
}

/** A bullet whose content starts in the third column, and that is no horizontal rule. */
const ITEM = /^(?!\* \*[ *]*\n)[-*+] [^\s-]/;

export function layoutOf(text: string): Layout {
  const stretches: Stretch[] = [];
  const frame: Stretch[] = [];
  let start = 0;
  let line = 1;
  let hasOddIndent = false;
  for (let end = 0, nextLine = 2; end < text.length; nextLine++) {
    hasOddIndent ||= text[end] === " " && text.charCodeAt(end + 1) !== 32 && text.charCodeAt(end + 1) !== 10;
    end = text.indexOf("\n", end) + 1 || text.length;
    if (end < text.length && text.charCodeAt(end) <= 32) continue;
    const own = text.slice(start, end);
    const stretch = { text: own, line, nextLine, isItem: ITEM.test(own), place: frame.length };
    stretches.push(stretch);
    if (!stretch.isItem) frame.push(stretch);
    start = end;
    line = nextLine;
  }
  const frameText = frame.map(({ text }) => text).join("\0");
  const opens = hasOddIndent || /(?:^|\0) {0,3}(?:```|~~~|<(?!!--.*-->$))/m.test(frameText);
  return { stretches, frame, frameText: opens ? undefined : frameText };
}

/** Whether the items of a text mean nothing to each other: no footer or suppression stands between them, and no front matter holds them. */
export function hasLooseItems({ frameText = "" }: Layout): boolean {
  return frameText.includes("#") && !frameText.startsWith("---") && !/(?:^|\0) *<!\W*(?:id|memlint)/im.test(frameText);
}
