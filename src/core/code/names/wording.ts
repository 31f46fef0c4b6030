import { normalized } from "../../model/source.ts";

/** A name and the line that it stands in. */
export interface Wording {
  written: string;
  line: string;
  /** Of the name, in the line. */
  offset: number;
}

/** One version of a memory file. */
export interface Page {
  text: string;
  hasLine(line: string): boolean;
}

/** After this many questions, splitting a text into lines is quicker than searching it for each. */
const FEW_QUESTIONS = 16;

export function notePageOf(bytes: Uint8Array): Page {
  const text = normalized(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()).replaceAll(
    "\u00a0",
    " ",
  );
  let asked = 0;
  let lines: Set<string> | undefined;
  const hasLine = (line: string): boolean => {
    if (asked++ < FEW_QUESTIONS && text.includes(`\n${line}\n`)) return true;
    if (asked <= FEW_QUESTIONS) return text === line || text.startsWith(`${line}\n`) || text.endsWith(`\n${line}`);
    lines ??= new Set(text.split("\n"));
    return lines.has(line);
  };
  return { text, hasLine };
}

/** A line that gains one of these words has been brought up to date: it now tells that the name is gone. */
const TELLS_OF_END = new Set([
  "deleted",
  "deprecated",
  "dropped",
  "former",
  "formerly",
  "gone",
  "instead",
  "legacy",
  "longer",
  "moved",
  "obsolete",
  "old",
  "previously",
  "removed",
  "renamed",
  "replaced",
  "replaces",
  "retired",
  "was",
  "were",
]);

/** How many words on each side of a name tell its place from another. */
const NEAR = 8;
/** How many characters are sure to hold them, even where lines were wrapped in another way. */
const REACH = 240;

/**
 * The same statement in another version of the file: the very line, or the name among mostly the same words.
 * Rewrapping, moving and small edits keep it the same statement.
 */
export function sameWording(wording: Wording, page: Page): Wording | undefined {
  const { written, line, offset } = wording;
  const { text } = page;
  if (page.hasLine(line)) return wording;
  if (!text.includes(written)) return undefined;
  const near = [
    ...wordsIn(line.slice(0, offset)).slice(-NEAR),
    ...wordsIn(line.slice(offset + written.length)).slice(0, NEAR),
  ];
  let best: { at: number; shared: number } | undefined;
  for (let at = text.indexOf(written); at >= 0; at = text.indexOf(written, at + 1)) {
    const end = at + written.length;
    if (/\w/.test((text[at - 1] ?? "") + (text[end] ?? ""))) continue;
    const around = new Set(wordsIn(text.slice(Math.max(0, at - REACH), end + REACH)));
    const added = near.filter((word) => !around.has(word));
    const shared = near.length - added.length;
    if (shared < added.length || added.some((word) => TELLS_OF_END.has(word))) continue;
    if (!best || shared > best.shared) best = { at, shared };
  }
  if (!best) return undefined;
  const start = text.lastIndexOf("\n", best.at) + 1;
  const end = text.indexOf("\n", best.at);
  return { written, line: text.slice(start, end < 0 ? undefined : end), offset: best.at - start };
}

/** Chinese, Japanese and Korean put no spaces between words, so each of their characters counts as one. */
function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d\u00c0-\u1fff]+|[\u3040-\ud7ff]/g) ?? [];
}
