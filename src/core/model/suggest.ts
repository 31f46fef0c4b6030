import { distance } from "fastest-levenshtein";

/** The known name that was probably meant: one a few edits away, or the same but for a prefix. */
export function closest(word: string, known: Iterable<string>): string | undefined {
  const lower = word.toLowerCase();
  let best: string | undefined;
  let prefixed: string | undefined;
  let bound = lower.length < 5 ? 2 : lower.length < 16 ? 3 : 4;
  for (const name of known) {
    if (Math.abs(name.length - lower.length) < bound) {
      const edits = distance(lower, name.toLowerCase());
      if (edits < bound) [best, bound] = [name, edits];
    }
    if (!prefixed && (hasPrefix(name, lower) || hasPrefix(lower, name))) prefixed = name;
  }
  return best ?? prefixed;
}

function hasPrefix(longer: string, rest: string): boolean {
  return longer.endsWith(rest) && longer.indexOf("-") === longer.length - rest.length - 1 && longer !== rest;
}

/** A sentence to append, or nothing. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion ? ` Did you mean ${suggestion}?` : "";
}
