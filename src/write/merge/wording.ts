import { diffArrays } from "diff";
import { SUPERSEDED_MARK } from "../../core/model/copies.ts";
import { oneLine } from "../../core/model/words.ts";
import { align, mergeOrder } from "./align.ts";
import { CONFLICT, type Conflict, changedSide, mapSides, type Sides } from "./sides.ts";

/** Stands for a footer or a checkbox while the words around it are merged. No text file holds it. */
export const SLOT = "\0";

/** A text is cut before each sub-bullet, table row, paragraph, and footer on a line of its own. */
const PART_START = /\n(?=[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]|\||\0))|(?<=\S[ \t]{0,80})\n(?=[ \t]*\n)/;

export function partsOf(text: string): string[] {
  return text.split(PART_START);
}

/** The target of a link to a thread, in its own file or in the archive, with the thread's id as one of its groups. */
const THREAD_LINK = /(?<=\]\()[^\s()]*?(?:\bthread-([\w-]+)\.md|\d{4}-Q\d\.md#([\w-]+))(?=\))/g;

/** Whether two texts differ only as a formatter makes them differ, by the mark of a superseded fact, or by where a linked thread lies. */
export function sameWords(a: string | undefined, b: string | undefined): boolean {
  const wordsOf = (text: string): string =>
    oneLine(
      text
        .replace(SUPERSEDED_MARK, "")
        .replace(THREAD_LINK, "$1$2")
        .replace(/^([ \t]*)[*+](?=[ \t])/gm, "$1-"),
    );
  return a === b || (a !== undefined && b !== undefined && wordsOf(a) === wordsOf(b));
}

/** The parts that either side added are kept, and each of the others is merged on its own. */
export function mergeParts(sides: Sides<string[]>): string[] | Conflict {
  const parts = align(mapSides(sides, (texts) => texts.map((text) => ({ text, name: slotName(text) }))));
  const merged: string[] = [];
  const order = mergeOrder(mapSides(parts, (side) => [...side.keys()]));
  for (const key of order) {
    const part = mergePart(mapSides(parts, (side) => side.get(key)?.text));
    if (part === CONFLICT) return CONFLICT;
    if (part !== undefined) merged.push(part);
  }
  return merged;
}

function slotName(part: string): string | undefined {
  return /^[\s>]*(\0[^\0]+\0)/.exec(part)?.[1];
}

function mergePart(sides: Sides<string | undefined>): string | undefined | Conflict {
  const { base, ours, theirs } = sides;
  const whole = changedSide(sides);
  if (whole !== CONFLICT) return whole;
  if (sameWords(theirs, base) || sameWords(theirs, ours)) return ours;
  if (sameWords(ours, base)) return theirs;
  if (base === undefined || ours === undefined || theirs === undefined) return CONFLICT;
  return mergeLines(mapSides({ base, ours, theirs }, (text) => text.split("\n")));
}

/** Replaces the lines of the base from `start` up to `end`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

/** As git does it: changes merge only if an unchanged line lies between them. */
function mergeLines({ base, ours, theirs }: Sides<string[]>): string | Conflict {
  const hunks = [...hunksOf(base, ours), ...hunksOf(base, theirs)].sort((a, b) => a.start - b.start);
  const runs: string[][] = [];
  let last: Hunk | undefined;
  for (const hunk of hunks) {
    if (JSON.stringify(hunk) === JSON.stringify(last)) continue;
    if (last && hunk.start <= last.end) return CONFLICT;
    runs.push(base.slice(last?.end, hunk.start), hunk.lines);
    last = hunk;
  }
  return [...runs.flat(), ...base.slice(last?.end)].join("\n");
}

function hunksOf(base: string[], side: string[]): Hunk[] {
  const changes = diffArrays(base, side, { maxEditLength: 1000 });
  if (!changes) return [{ start: 0, end: base.length, lines: side }];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of changes) {
    if ((added || removed) && hunks.at(-1)?.end !== at) hunks.push({ start: at, end: at, lines: [] });
    if (!added) at += value.length;
    const hunk = hunks.at(-1) as Hunk;
    if (added) hunk.lines = value;
    if (removed) hunk.end = at;
  }
  return hunks;
}
