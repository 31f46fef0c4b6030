import { type Bytes, bytesOf, CLOSE_BY, decoded, type Page } from "./page.ts";

/** A name and the line that it stands in. */
export interface Wording {
  written: string;
  line: Bytes;
  /** Of the name, in the decoded line. */
  offset: number;
  /** Where the line was last seen in its file. */
  seenAt?: number;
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

export function tellsOfEnd(line: Bytes): boolean {
  return wordsIn(decoded(line)).some((word) => TELLS_OF_END.has(word));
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
  const at = page.find(wording.line, wording.seenAt);
  if (at < 0) return reworded(wording, page);
  wording.seenAt = at;
  return wording;
}

function reworded({ written, line, offset, seenAt = 0 }: Wording, { bytes }: Page): Wording | undefined {
  const name = bytesOf(written);
  const places = placesOf(name, bytes, seenAt - CLOSE_BY);
  if (places.length === 0) return undefined;
  const text = decoded(line);
  const near = [
    ...wordsIn(text.slice(0, offset)).slice(-NEAR),
    ...wordsIn(text.slice(offset + written.length)).slice(0, NEAR),
  ];
  let best: { at: number; shared: number } | undefined;
  for (const at of places) {
    const end = at + name.length;
    const before = decoded(bytes.slice(Math.max(0, at - 3 * REACH), at)).slice(-REACH);
    const nearby = (before + written + decoded(bytes.slice(end, end + 3 * REACH)).slice(0, REACH)).toLowerCase();
    // Most places of a common name share too little to be worth cutting into words.
    const most = near.filter((word) => nearby.includes(word)).length;
    if (most * 2 < near.length || (best && most <= best.shared)) continue;
    const around = new Set(wordsIn(nearby));
    const added = near.filter((word) => !around.has(word));
    const shared = near.length - added.length;
    if (shared < added.length || added.some((word) => TELLS_OF_END.has(word))) continue;
    if (!best || shared > best.shared) best = { at, shared };
    if (added.length === 0) break;
  }
  if (!best) return undefined;
  const start = bytes.lastIndexOf("\n", best.at) + 1;
  const end = bytes.indexOf("\n", best.at);
  return {
    written,
    line: bytes.slice(start, end < 0 ? undefined : end),
    offset: decoded(bytes.slice(start, best.at)).length,
    seenAt: start,
  };
}

/** Where a name stands as a word of its own. Those from `first` on come first. */
function placesOf(name: Bytes, bytes: Bytes, first: number): number[] {
  const early: number[] = [];
  const late: number[] = [];
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at + 1)) {
    if (!/\w/.test((bytes[at - 1] ?? "") + (bytes[at + name.length] ?? ""))) (at < first ? early : late).push(at);
  }
  return [...late, ...early];
}

/** Chinese, Japanese and Korean put no spaces between words, so each of their characters counts as one. */
function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d\u00c0-\u1fff]+|[\u3040-\ud7ff]/g) ?? [];
}
