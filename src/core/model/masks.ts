/** A masked value. A lone bullet is punctuation, unless it is the user's name in a home path. */
const MASK = /•{2,}|(?<=[\\/])•/g;

/** For text that is derived from masked text and then written to a file, such as a line of the archive index. */
export function withoutMasks(text: string): string {
  return text.replace(MASK, "…");
}
