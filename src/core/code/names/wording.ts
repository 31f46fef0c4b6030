import { normalized } from "../../model/source.ts";

/** A name and the line that it stands in. */
export interface Wording {
  written: string;
  line: string;
  /** Of the name, in the line. */
  offset: number;
  /** The byte at which the line was last seen. In the next version of the file it is nearly always close by. */
  seenAt?: number;
}

/** One version of a memory file. Most questions are answered from its bytes, since decoding them costs more than all else. */
export interface Page {
  text(): string;
  /** Whether it has the very line, or else at least the name. */
  has(wording: Wording): "line" | "name" | undefined;
}

/** After this many searches, splitting a text into lines is quicker than searching it for each. */
const FEW_SEARCHES = 32;
const CLOSE_BY = 4096;

export function notePageOf(content: Uint8Array): Page {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  let decoded: string | undefined;
  const text = (): string => {
    decoded ??= normalized(bytes.toString()).replaceAll("\u00a0", " ");
    return decoded;
  };
  const findLine = (wording: Wording, from: number, to: number): boolean => {
    const at = from + bytes.subarray(from, to).indexOf(wording.line);
    const isLine = at > from && bytes[at - 1] === 10 && bytes[at + Buffer.byteLength(wording.line)] === 10;
    if (isLine) wording.seenAt = at;
    return isLine;
  };
  let searches = 0;
  let lines: Set<string> | undefined;
  return {
    text,
    has(wording) {
      const { written, line, seenAt } = wording;
      if (seenAt && findLine(wording, Math.max(0, seenAt - CLOSE_BY), seenAt + line.length + CLOSE_BY)) return "line";
      if (searches++ < FEW_SEARCHES) {
        if (!/\s/.test(written) && !bytes.includes(written)) return undefined;
        if (findLine(wording, 0, bytes.length)) return "line";
      }
      lines ??= new Set(text().split("\n"));
      return lines.has(line) ? "line" : text().includes(written) ? "name" : undefined;
    },
  };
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

export function tellsOfEnd(line: string): boolean {
  return wordsIn(line).some((word) => TELLS_OF_END.has(word));
}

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
  const found = page.has(wording);
  if (found !== "name") return found && wording;
  const text = page.text();
  const near = [
    ...wordsIn(line.slice(0, offset)).slice(-NEAR),
    ...wordsIn(line.slice(offset + written.length)).slice(0, NEAR),
  ];
  let best: { at: number; shared: number } | undefined;
  for (let at = text.indexOf(written); at >= 0; at = text.indexOf(written, at + 1)) {
    const end = at + written.length;
    if (/\w/.test((text[at - 1] ?? "") + (text[end] ?? ""))) continue;
    const nearby = text.slice(Math.max(0, at - REACH), end + REACH).toLowerCase();
    // Most places of a common name share too little to be worth cutting into words.
    const most = near.filter((word) => nearby.includes(word)).length;
    if (most * 2 < near.length || (best && most <= best.shared)) continue;
    const around = new Set(wordsIn(nearby));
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
