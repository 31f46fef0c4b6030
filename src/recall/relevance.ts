import { stemmer } from "stemmer";
import { LETTER } from "../core/model/id.ts";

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

const STOP = new Set(
  `a about after all an and any are as at be been before but by can could did do does for from get had has have how i if in
  into is it its me my of on or our should so than that the their them then there these they this to us use used was we were
  what when where which who why will with would you your`.split(/\s+/),
);

const NAME_WEIGHT = 3;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;

/**
 * BM25. One search never pays back the building of an index, so each text is scanned once for the query's stems.
 * A word with the same stem counts in full, and one that only begins like it counts half.
 */
export function relevanceTo(query: string, texts: Searchable[]): (Relevance | undefined)[] {
  const all = [
    ...new Set(
      query
        .normalize("NFC")
        .toLowerCase()
        .match(new RegExp(`[${LETTER}]+`, "g")),
    ),
  ].slice(0, 64);
  const telling = all.filter((word) => !STOP.has(word));
  const terms = [...new Map((telling.length > 0 ? telling : all).map((word) => [stemmer(word), word]))].map(
    ([stem, word]) => {
      const prefix = stem.length > 3 ? stem.replace(/[ie]$/, "") : stem;
      return { word, stem, prefix: word.startsWith(prefix) ? prefix : word };
    },
  );
  if (terms.length === 0) return texts.map(() => undefined);

  // Scripts such as Chinese put no spaces between words.
  const starts = terms.map(({ prefix }) =>
    prefix >= "\u0e00" ? prefix : `${/^\w/.test(prefix) ? "\\b" : `(?<![${LETTER}])`}${prefix}[a-z\\u00e0-\\u04ff\\d]*`,
  );
  const pattern = new RegExp(starts.join("|"), "gi");
  const weights = new Map<string, number[]>();
  const weightsOf = (found: string): number[] => {
    const word = found.toLowerCase();
    const known =
      weights.get(word) ??
      terms.map(({ stem, prefix }) =>
        stemmer(word) === stem ? 1 : prefix.length > 3 && word.startsWith(prefix) ? 0.5 : 0,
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
      for (const found of text.match(pattern) ?? [])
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
