/** Letters and digits of any script. Spelled out because compiling `\p{L}` costs a millisecond in each pattern. */
export const LETTER =
  "A-Za-z0-9\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u1FFF\\u2C00-\\u2DFF\\u3040-\\uD7FF\\uF900-\\uFDFF";

/** The source of a pattern for one id: words joined by hyphens, dots or underscores. */
export const ID = `[${LETTER}]+(?:(?:-+|[._])[${LETTER}]+)*`;

/** What may join an id to prose with no space: two hyphens for a dash, or words of Chinese, Japanese or Korean. */
export const GLUED = /-{2,}|[\u3040-\uD7FF]+/;

const WHOLE_ID = new RegExp(`^${ID}$`);

/** Whether a log or a link could name it. */
export function isId(word: string): boolean {
  return WHOLE_ID.test(word);
}

/** The form that every tool for this format can see. */
export function isCanonicalId(word: string): boolean {
  return /^[a-z][a-z0-9]*(?:-[a-z0-9]+)+$/.test(word);
}

export function isFileName(word: string): boolean {
  return /\.[A-Za-z][A-Za-z0-9]{0,9}$/.test(word);
}

/** Composed and decomposed spellings are one id. */
export function normalId(word: string): string {
  return /[^ -~]/.test(word) ? word.normalize("NFC") : word;
}
