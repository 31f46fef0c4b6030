import type { Fact } from "../model/fact.ts";
import type { LayerFile } from "../model/layer.ts";
import { countLeading } from "../model/lists.ts";
import { hasLooseItems, type Layout, layoutOf, type Stretch } from "./stretches.ts";

/** A file's masked text, and what it yielded. */
export interface Reading {
  masked: string;
  file: LayerFile;
}

/** Facts, or else bullets that are no facts, that follow one another unchanged. They stand `shift` lines lower than they did. */
interface Run {
  items: Stretch[];
  firstFact: Fact | undefined;
  shift: number;
}

/**
 * Reads an edited file at the cost of what was edited. Unchanged list items are blanked before `read` scans and parses
 * the text, and are then taken from the earlier reading.
 *
 * If the text around the lists has changed too, or ties items together, the first and last of each run stay. The first shows
 * whether an edit above it has changed its meaning, by opening a fence or renaming a heading. Then the whole text is read after all.
 */
export async function reread(
  text: string,
  before: Reading,
  read: (text: string) => Promise<Reading>,
): Promise<Reading> {
  const now = layoutOf(text);
  const earlier = layoutOf(before.masked);
  const isSameFrame = now.frameText !== undefined && now.frameText === earlier.frameText;
  const keepsEnds = !isSameFrame || !hasLooseItems(now);
  const whole = runsOf(now, earlier, selfContained(earlier, before.file, isSameFrame));
  const runs = keepsEnds ? whole.filter(({ items }) => items.length > 2) : whole;
  if (runs.length === 0) return read(text);

  const carried = keepsEnds ? runs.map((run) => ({ ...run, items: run.items.slice(1, -1) })) : runs;
  const blanked = new Set(carried.flatMap(({ items }) => items));
  const parts = now.stretches.map((one) => (blanked.has(one) ? "\n".repeat(one.nextLine - one.line) : one.text));
  const hollow = parts.join("");
  const { file, masked } = await read(hollow);
  const factsAt = new Map(file.facts?.map((fact) => [fact.line, fact]));
  const isSame = ({ items, firstFact, shift }: Run): boolean =>
    JSON.stringify(factsAt.get(items[0]?.line ?? 0)) === JSON.stringify(moved(firstFact, shift));
  if (keepsEnds && !runs.every(isSame)) return read(text);

  let offset = 0;
  const maskedPart = (one: Stretch, at: number): string => {
    offset += (parts[at] as string).length;
    return blanked.has(one) ? one.text : masked.slice(offset - one.text.length, offset);
  };
  return {
    masked: masked === hollow ? text : now.stretches.map(maskedPart).join(""),
    file: withCarried(file, before.file, carried),
  };
}

function runsOf(now: Layout, earlier: Layout, known: Map<string, Known>): Run[] {
  /** A gap's links from its heading move with that heading. */
  const shiftOfHeading = (line: number): number =>
    (now.frame[countLeading(earlier.frame, (one) => one.line < line)]?.line ?? 0) - line;
  const runs: Run[] = [];
  now.stretches.forEach((stretch, at) => {
    const { line, fact, place = stretch.place } = known.get(stretch.text) ?? {};
    if (line === undefined || place !== stretch.place || runsOn(stretch, now.stretches[at + 1])) return;
    const shift = stretch.line - line;
    if (fact?.inherits?.[0] && shiftOfHeading(fact.inherits[0].line) !== shift) return;
    const run = runs.at(-1);
    if (run?.items.at(-1)?.nextLine === stretch.line && run.shift === shift && !run.firstFact === !fact)
      run.items.push(stretch);
    else runs.push({ items: [stretch], firstFact: fact, shift });
  });
  return runs;
}

/** Text at the margin straight below an item may be a part of it. */
function runsOn({ text }: Stretch, next: Stretch | undefined): boolean {
  return next !== undefined && !next.isItem && !text.endsWith("\n\n") && !/^#{1,6} /.test(next.text);
}

/** An item of the earlier text. With a `place`, it reads the same only in that part of the frame. */
interface Known {
  line: number;
  fact: Fact | undefined;
  place?: number;
}

/**
 * By their text, the list items whose reading depends on nothing but the titles above them. A gap takes links from its
 * heading, and a bullet that is no fact cannot show that its meaning has changed, so those need the same frame.
 */
function selfContained({ stretches }: Layout, file: LayerFile, isSameFrame: boolean): Map<string, Known> {
  const { facts = [], problems = [], suppressions = [], bullets = [] } = file;
  // These hold line numbers that `moved` cannot see: in a message, a pair or an id.
  const remarks = [...problems, ...suppressions, ...bullets].sort((a, b) => a.line - b.line);
  const known = new Map<string, Known>();
  let next = 0;
  stretches.forEach((stretch, at) => {
    const { text, line, nextLine, place } = stretch;
    const from = next;
    while ((facts[next]?.line ?? Infinity) < nextLine) next++;
    // Under a mask, the new text may hold another value.
    if (!stretch.isItem || runsOn(stretch, stretches[at + 1]) || text.includes("•")) return;
    if ((remarks[countLeading(remarks, (one) => one.line < line)]?.line ?? Infinity) < nextLine) return;
    const fact = next > from ? facts[from] : undefined;
    const isWhole = fact
      ? next === from + 1 &&
        fact.line === line &&
        fact.endLine < nextLine &&
        fact.owner === "item" &&
        fact.footer &&
        !fact.nestedIn
      : !text.includes("<!-");
    if (isWhole && isSameFrame) known.set(text, { line, fact, place });
    else if (isWhole && fact && fact.kind !== "gap") known.set(text, { line, fact });
  });
  return known;
}

/** Adds to each list of a file, such as its facts and its references, the items that the earlier file had inside the runs. */
function withCarried(file: LayerFile, earlier: LayerFile, runs: Run[]): LayerFile {
  const lists = file as unknown as Record<string, { line: number }[] | undefined>;
  for (const [name, list] of Object.entries(earlier) as [string, { line: number }[]][]) {
    if (!Array.isArray(list)) continue;
    const ordered = list.toSorted((a, b) => a.line - b.line);
    const upTo = (line: number): number => countLeading(ordered, (item) => item.line < line);
    const carried = runs.flatMap(({ items, shift }) =>
      moved(ordered.slice(upTo((items[0]?.line ?? 0) - shift), upTo((items.at(-1)?.nextLine ?? 0) - shift)), shift),
    );
    if (carried.length > 0) lists[name] = [...(lists[name] ?? []), ...carried].sort((a, b) => a.line - b.line);
  }
  return file;
}

/** A copy of plain data with every line number in it moved down. A test compares a moved reading with a fresh one. */
function moved<Data>(data: Data, shift: number): Data {
  if (shift === 0 || typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => moved(item, shift)) as Data;
  const copy = { ...data } as Record<string, unknown>;
  for (const key in copy) {
    const value = copy[key];
    if (typeof value === "object") copy[key] = moved(value, shift);
    else if (typeof value === "number" && (key === "line" || key === "endLine" || key === "block"))
      copy[key] = value + shift;
  }
  return copy as Data;
}
