import { stemmer } from "stemmer";
import { LETTER } from "./id.ts";

/** One thing to look for, in folded text. */
export interface Term {
  /** As the query has it. */
  word: string;
  stem: string;
  /** What every form of the word begins with. */
  prefix: string;
  /** Its script puts no spaces between words, so it may stand anywhere in one. */
  isUnspaced: boolean;
}

const STOP = new Set(
  `a about after all an and any are as at be been before but by can could did do does for from get had has have how i if in
  into is it its me my of on or our should so than that the their them then there these they this to us use used was we were
  what when where which who why will with would you your`.split(/\s+/),
);

const MOST_TERMS = 64;

/** Thai to Myanmar, Khmer, and the scripts of China, Japan and Korea. */
const UNSPACED = "\\u0e00-\\u109f\\u1780-\\u17ff\\u3040-\\u9fff\\uac00-\\udfff";

/** Accents, and the vowel points of Hebrew and Arabic. In other scripts a mark makes another letter. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;

/** Letters that Unicode does not take apart into a plain one and an accent. */
const PLAIN: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ς: "σ" };

/** One spelling for every case, Unicode form, width and accent. */
export function folded(text: string): string {
  if (!/[\u00aa-\u1fff\u2100-\u218f\u2460-\u24ff\u2e80-\uffff]/.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize("NFC");
  return bare.replace(/[ßøłđıæœς]/g, (letter) => PLAIN[letter] as string);
}

export function termsOf(query: string): Term[] {
  const runs = folded(query).match(new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[${LETTER}])+`, "g")) ?? [];
  const isUnspaced = (word: string): boolean => new RegExp(`^[${UNSPACED}]`).test(word);
  const all = runs.flatMap((run) => (isUnspaced(run) ? wordsIn(run) : run));
  const telling = all.filter((word) => !STOP.has(word));
  const terms = (telling.length > 0 ? telling : all).map((word): Term => {
    const stem = stemmer(word);
    return { word, stem, prefix: isUnspaced(word) ? word : prefixOf(word, stem), isUnspaced: isUnspaced(word) };
  });
  return [...new Map(terms.map((term) => [term.stem, term])).values()].slice(0, MOST_TERMS);
}

function prefixOf(word: string, stem: string): string {
  // The stemmer knows only English. In other alphabets the last two letters are taken for an ending.
  if (/[^ -~]/.test(word)) return word.slice(0, Math.max(4, word.length - 2));
  const prefix = stem.length > 3 ? stem.replace(/[ie]$/, "") : stem;
  return word.startsWith(prefix) ? prefix : word;
}

function wordsIn(run: string): string[] {
  // Korean joins particles to its words, and the segmenter leaves them on. Pairs of syllables match either way.
  if (/^[\uac00-\ud7af]{3}/.test(run)) return [...run].slice(1).map((_, at) => run.slice(at, at + 2));
  return [...new Intl.Segmenter("und", { granularity: "word" }).segment(run)].map(({ segment }) => segment);
}
