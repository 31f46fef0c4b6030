import { stemmer } from "stemmer";
import { folded, termsOf } from "../core/model/terms.ts";

/** A text to search. Words in `name` count for more. */
export interface Searchable {
  name: string;
  body: string;
}

export interface Relevance {
  score: number;
  /** The query's words that it holds. */
  words: string[];
}

/** The letters and digits of folded text, in the scripts that put spaces between words. */
const SPACED = "a-z\\d\\u00df-\\u0dff\\u10a0-\\u177f";

const NAME_WEIGHT = 3;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;

/**
 * BM25. One search never pays back the building of an index, so each text is scanned once for the query's stems.
 * A word with the same stem counts in full, and one that only begins like it counts half.
 */
export function relevanceTo(query: string, texts: Searchable[]): (Relevance | undefined)[] {
  const terms = termsOf(query);
  if (terms.length === 0) return texts.map(() => undefined);

  // The longest first, since the first alternative that fits takes the match.
  const starts = terms
    .toSorted((a, b) => b.prefix.length - a.prefix.length)
    .map(({ prefix, isUnspaced }) => (isUnspaced ? prefix : `(?<![${SPACED}])${prefix}[${SPACED}]*`));
  const pattern = new RegExp(starts.join("|"), "g");
  const weights = new Map<string, number[]>();
  const weightsOf = (word: string): number[] => {
    const known =
      weights.get(word) ??
      terms.map(({ stem, prefix }) =>
        stemmer(word) === stem ? 1 : (prefix.length > 3 || prefix > "~") && word.startsWith(prefix) ? 0.5 : 0,
      );
    weights.set(word, known);
    return known;
  };

  const holders = terms.map(() => 0);
  let totalLength = 0;
  const frequencies = texts.map(({ name, body }) => {
    totalLength += body.length;
    let counts: number[] | undefined;
    for (const [text, weight] of [
      [name, NAME_WEIGHT],
      [body, 1],
    ] as const) {
      for (const found of folded(text).match(pattern) ?? [])
        counts = weightsOf(found).map((share, at) => (counts?.[at] ?? 0) + share * weight);
    }
    counts?.forEach((count, at) => {
      if (count > 0) holders[at] = (holders[at] ?? 0) + 1;
    });
    return counts;
  });

  const rarity = holders.map((count) => Math.log(1 + (texts.length - count + 0.5) / (count + 0.5)));
  return frequencies.map((counts, index) => {
    if (!counts?.some((count) => count > 0)) return undefined;
    const length =
      1 - LENGTH_EFFECT + (LENGTH_EFFECT * (texts[index]?.body.length ?? 0) * texts.length) / (totalLength || 1);
    const score = counts.reduce(
      (sum, count, at) => sum + ((rarity[at] ?? 0) * count) / (count + SATURATION * length),
      0,
    );
    return { score, words: terms.filter((_, at) => counts[at]).map(({ word }) => word) };
  });
}
