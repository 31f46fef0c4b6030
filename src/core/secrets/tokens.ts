import { matchAt, matches } from "../model/patterns.ts";
import { isWords } from "./literal.ts";
import type { Span } from "./span.ts";

/** A capital or a digit well inside a word, which every token has and prose seldom does, and the rest of that word. */
const oddEnding = /[A-Z\d](?<=[a-z\d][A-Z]|[A-Za-z\d]{7})[\w+/=.:~-]*/g;

/** The start of the word. */
const wordStart = /(?<=([\w+/=.:~-]{0,120}))/y;

/** The letters of `\n` in a JSON string, and of `%3D` in an address, are no part of the word after them. */
const escaped = /(?<=\\)[nrt]|(?<=%)[\dA-F]{2}/y;

/** Commits and checksums are the usual long words of a log. */
const hash = /(?<![\w.-])[a-f\d]{7,}(?![\w-])/g;

const shortestToken = 16;

/** Longer words are read in pieces that overlap, so that the time for one grows no faster than its length. */
const longestToken = 4096;

let providers: typeof import("./providers.ts") | undefined;

/** Tokens that are known by their format. The formats are loaded only for a word that looks made by a machine. */
export async function tokens(text: string): Promise<Span[]> {
  const spans: Span[] = [];
  for (const { 0: ending, index } of matches(oddEnding, text)) {
    const before = matchAt(wordStart, text, index)?.[1] ?? "";
    const whole = before + ending;
    if (whole.length < shortestToken || isWords(whole.replace(hash, ""))) continue;
    providers ??= await import("./providers.ts");
    const first = index - before.length;
    const skipped = matchAt(escaped, text, first)?.[0].length ?? 0;
    for (let from = skipped; from < whole.length; from += longestToken) {
      for (const { start, end, kind } of providers.providerTokens(whole.slice(from, from + 2 * longestToken)))
        spans.push({ start: first + from + start, end: first + from + end, kind });
    }
  }
  return spans;
}
