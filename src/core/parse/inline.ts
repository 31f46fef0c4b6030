import { matches } from "../model/patterns.ts";
import { oneLine } from "../model/words.ts";
import type { Memo } from "./outline.ts";
import { type Inline, parseInlines, parseWords } from "./remark.ts";

// remark is slow on long text, so it gets a shape where it can: the marks that matter, with the prose between them reduced.

/** What goes before a text so that remark takes it for the rest of a paragraph, or for a row of a table. */
const IN_PARAGRAPH = "x ";
const IN_TABLE = "x|\n-|\n";

const SIMPLE_CODE = /`([^`]+)`/g;

/**
 * A text with a dot for each code span. Where every backtick stands alone and unescaped they simply pair up, so nearly all
 * text needs no parse. Any other gives nothing.
 */
function outsideCode(source: string): string | undefined {
  return /[`\\]`/.test(source) ? undefined : source.replace(SIMPLE_CODE, ".");
}

/** With struck text, or a tag or link that may hold a backtick, more than the backticks decides what is code. */
function needsWholeText(source: string, prose = source): boolean {
  return (
    prose.includes("~~") ||
    (/<|\]\(/.test(prose) && /<[A-Za-z!?][^<>]*[`'"]|<!--[^<>]*[^-]>|\]\([^()]*[`(]/.test(source))
  );
}

/** The markup of a paragraph, heading or table row. Links are found only `withLinks`, which costs more. */
export function readInlines(source: string, isRow: boolean, withLinks: boolean, memo: Memo): Inline[] {
  const prose = outsideCode(source);
  const hasLinks = withLinks && /\][(:]/.test(prose ?? source);
  const simple = hasLinks && !isRow && prose !== undefined ? withSimpleLinks(source) : undefined;
  if (simple) return simple;
  const isWhole = hasLinks || needsWholeText(source, prose);
  if (!isWhole && !isRow && prose !== undefined) return simpleCode(source);
  const marks = isRow ? /\\[\\`|]`*|`+|\|/g : /\\[\\`]`*|`+/g;
  const { shape, offsets } = isWhole ? { shape: unwrapped(source) } : marksOf(source, marks);
  // A text that starts with a bracket may be a link definition, and can be no other block.
  const lead = isRow ? IN_TABLE : shape.startsWith("[") ? "" : IN_PARAGRAPH;
  const offsetOf = (at: number): number => (offsets ? (offsets[at - lead.length] ?? source.length) : at - lead.length);
  return memo(`\0${lead}${shape}`, () => parseInlines(lead + shape))
    .filter(({ start }) => start >= lead.length)
    .map((inline) => ({ ...inline, start: offsetOf(inline.start), end: offsetOf(inline.end) }));
}

/** A code span, a link whose text holds only words and code and whose target needs no decoding, or any other mark that matters. */
const CODE_OR_LINK = /`[^`]+`|\[((?:[^[\]`<\\~]|`[^`]+`)*)\]\(([\w./:#%+=?@-]+)\)|[[\]<\\]|~~|!\[/g;

/** The markup of a text whose backticks pair up, if it has only code and such links, as most notes do. */
function withSimpleLinks(source: string): Inline[] | undefined {
  const inlines: Inline[] = [];
  for (const { 0: whole, 1: label = "", 2: url, index: start } of matches(CODE_OR_LINK, source)) {
    const end = start + whole.length;
    if (whole.startsWith("`")) inlines.push({ type: "code", start, end });
    else if (!url || label.startsWith("^")) return undefined;
    else {
      inlines.push(
        { type: "link", start, end },
        { type: "destination", url, start: end - 1 - url.length, end: end - 1 },
      );
      inlines.push(...simpleCode(label, start + 1));
    }
  }
  return inlines;
}

function simpleCode(source: string, offset = 0): Inline[] {
  return matches(SIMPLE_CODE, source).map(({ 0: code, index }) => ({
    type: "code",
    start: offset + index,
    end: offset + index + code.length,
  }));
}

/**
 * One line of the same length, without the indents and quote markers of the later lines. Emphasis outside a link's target
 * becomes plain punctuation: nothing here needs it, and remark's time grows with the square of it.
 */
function unwrapped(source: string): string {
  return source
    .replace(/\n[ \t>]*/g, ({ length }) => " ".repeat(length))
    .replace(/\][(:] *(?:<[^<>]*>|\S*)|[*_]/g, (found) => (found.length > 1 ? found : "."));
}

/** The marks of a text with an `x` around each, and for each character of that shape its offset in the text. */
function marksOf(source: string, pattern: RegExp): { shape: string; offsets?: number[] } {
  let shape = "x";
  const offsets = [0];
  for (const { 0: marks, index } of matches(pattern, source)) {
    shape += `${marks}x`;
    for (let at = 0; at <= marks.length; at++) offsets.push(index + at);
  }
  return { shape, offsets };
}

/** The Markdown in each cell of a table row. */
export function readCells(row: string, memo: Memo): string[] {
  const source = row.trim();
  const cells = readInlines(source, true, false, memo).filter(({ type }) => type === "cell");
  return cells
    .map(({ start, end }) => source.slice(start, end).replace(/^\||(?<!\\)\|$/g, ""))
    .filter((cell, at) => cell !== "" || (at > 0 && at < cells.length - 1))
    .map((cell) => cell.trim());
}

const MARKUP = /[\\`*]|~~|<!|<\S+[:@]|&[#\w]+;|\]\(|(?<![A-Za-z\d])_/;
/** Tags, links and character references depend on their letters, so a text with one has no shape. */
const NEEDS_LETTERS = /<|&[#\w]+;|\]\(/;
/** A run of words with no markup in it. It starts and ends in a letter or digit, so the marks around it act as they would. */
const WORDS = /[A-Za-z\d](?:(?:[^\\`*_~]|(?<=[A-Za-z\d])_(?=[A-Za-z\d]))*[A-Za-z\d])?/g;
/** No title is as long, and remark's time can grow with the square of the length. */
const LONGEST_SHOWN = 2000;

/** Inline Markdown as one line of display text. */
export function readWords(markdown: string, memo: Memo): string {
  const source = oneLine(markdown.slice(0, LONGEST_SHOWN));
  if (!MARKUP.test(source)) return source;
  const prose = outsideCode(source);
  if (prose !== undefined && !MARKUP.test(prose) && !needsWholeText(source, prose))
    return oneLine(source.replace(SIMPLE_CODE, (_, code: string) => code.replace(/^ (.+) $/, "$1")));
  const parse = (text: string): string =>
    memo(`\x01${text}`, () => parseWords(IN_PARAGRAPH + text).slice(IN_PARAGRAPH.length));
  if (NEEDS_LETTERS.test(source)) return oneLine(parse(source));
  const runs = source.match(WORDS) ?? [];
  let next = 0;
  return oneLine(parse(source.replace(WORDS, "x")).replace(/x/g, () => runs[next++] ?? ""));
}
