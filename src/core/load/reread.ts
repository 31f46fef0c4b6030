import type { Fact } from "../model/fact.ts";
import type { LayerFile } from "../model/layer.ts";
import { partition } from "../model/lists.ts";

/** A file's masked text, and what it yielded. */
export interface Reading {
  masked: string;
  file: LayerFile;
}

/** A line that starts at the margin, with the indented and blank lines below it. */
interface Stretch {
  text: string;
  line: number;
  /** The first line of the next. */
  nextLine: number;
}

/** Facts that follow one another unchanged, from `first` to `last`. They stand `shift` lines lower than they did. */
interface Run {
  first: Stretch;
  last: Stretch;
  count: number;
  firstFact: Fact;
  shift: number;
}

/**
 * Reads an edited file at the cost of what was edited. Within each run of unchanged facts, all but the first and last are
 * blanked before `read` scans and parses the text, and are then taken from the earlier reading.
 *
 * The first of each run shows whether an edit above it has changed its meaning, by opening a fence or renaming a heading.
 * Then the whole text is read after all.
 */
export async function reread(
  text: string,
  before: Reading,
  read: (text: string) => Promise<Reading>,
): Promise<Reading> {
  const stretches = stretchesOf(text);
  const runs = runsOf(stretches, before).filter(({ count }) => count > 2);
  if (runs.length === 0) return read(text);

  const isInside = (line: number): boolean =>
    line < (runs[partition(runs, ({ first }) => first.line < line) - 1]?.last.line ?? 0);
  const hollow = stretches.map((one) => (isInside(one.line) ? "\n".repeat(one.nextLine - one.line) : one.text));
  const { file, masked } = await read(hollow.join(""));
  const factsAt = new Map(file.facts?.map((fact) => [fact.line, fact]));
  const isSame = ({ first, firstFact, shift }: Run): boolean =>
    JSON.stringify(factsAt.get(first.line)) === JSON.stringify(moved(firstFact, shift));
  if (!runs.every(isSame)) return read(text);

  let offset = 0;
  const maskedParts = stretches.map((one, at) => {
    offset += (hollow[at] as string).length;
    return isInside(one.line) ? one.text : masked.slice(offset - one.text.length, offset);
  });
  return { masked: maskedParts.join(""), file: withCarried(file, before.file, runs) };
}

function stretchesOf(text: string): Stretch[] {
  const stretches: Stretch[] = [];
  let [start, line, nextLine] = [0, 1, 1];
  for (let end = 0; end < text.length; ) {
    end = text.indexOf("\n", end) + 1 || text.length;
    nextLine++;
    if (end < text.length && text.charCodeAt(end) <= 32) continue;
    stretches.push({ text: text.slice(start, end), line, nextLine });
    [start, line] = [end, nextLine];
  }
  return stretches;
}

function runsOf(stretches: Stretch[], before: Reading): Run[] {
  const known = selfContained(before);
  const runs: Run[] = [];
  for (const stretch of stretches) {
    const fact = known.get(stretch.text);
    if (!fact) continue;
    const shift = stretch.line - fact.line;
    const run = runs.at(-1);
    if (run?.last.nextLine === stretch.line && run.shift === shift)
      Object.assign(run, { last: stretch, count: run.count + 1 });
    else runs.push({ first: stretch, last: stretch, count: 1, firstFact: fact, shift });
  }
  return runs;
}

/** By their text, the list items that are exactly one fact, and whose reading depends on nothing but the titles above them. */
function selfContained({ masked, file }: Reading): Map<string, Fact> {
  const { facts = [], problems = [], suppressions = [], bullets = [] } = file;
  // These hold line numbers that `moved` cannot see: in a message, a pair or an id.
  const remarks = [...problems, ...suppressions, ...bullets].sort((a, b) => a.line - b.line);
  const known = new Map<string, Fact>();
  let next = 0;
  for (const { text, line, nextLine } of stretchesOf(masked)) {
    const from = next;
    while ((facts[next]?.line ?? Infinity) < nextLine) next++;
    const fact = facts[from];
    if (next !== from + 1 || fact?.line !== line || fact.endLine >= nextLine || fact.owner !== "item") continue;
    // A gap takes links from its heading. Under a mask, the new text may hold another value.
    if (!fact.footer || fact.nestedIn || fact.kind === "gap" || text.includes("•")) continue;
    if ((remarks[partition(remarks, (one) => one.line < line)]?.line ?? Infinity) >= nextLine) known.set(text, fact);
  }
  return known;
}

/** Adds to each list of a file, such as its facts and its references, the items that the earlier file had inside the runs. */
function withCarried(file: LayerFile, earlier: LayerFile, runs: Run[]): LayerFile {
  const lists = file as unknown as Record<string, { line: number }[] | undefined>;
  for (const [name, items] of Object.entries(earlier) as [string, { line: number }[]][]) {
    if (!Array.isArray(items)) continue;
    const ordered = items.toSorted((a, b) => a.line - b.line);
    const upTo = (line: number): number => partition(ordered, (item) => item.line < line);
    const carried = runs.flatMap(({ first, last, shift }) =>
      moved(ordered.slice(upTo(first.nextLine - shift), upTo(last.line - shift)), shift),
    );
    if (carried.length > 0) lists[name] = [...(lists[name] ?? []), ...carried].sort((a, b) => a.line - b.line);
  }
  return file;
}

/** The names under which a file's reading holds line numbers. A test compares a moved reading with a fresh one. */
const LINE_KEYS = ["line", "endLine", "block"];

/** A copy of plain data with every line number in it moved down. */
function moved<Data>(data: Data, shift: number): Data {
  if (shift === 0 || typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => moved(item, shift)) as Data;
  const copy = { ...data } as Record<string, unknown>;
  for (const key in copy) {
    const value = copy[key];
    if (typeof value === "object") copy[key] = moved(value, shift);
    else if (typeof value === "number" && LINE_KEYS.includes(key)) copy[key] = value + shift;
  }
  return copy as Data;
}
