import type { Fact } from "../model/fact.ts";
import type { LayerFile } from "../model/layer.ts";
import { countLeading } from "../model/lists.ts";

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
  /** How many stretches above it are not list items. */
  frame: number;
}

/** Facts, or else bullets that are no facts, that follow one another unchanged, from `first` to `last`. They stand `shift` lines lower than they did. */
interface Run {
  first: Stretch;
  last: Stretch;
  count: number;
  firstFact: Fact | undefined;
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
  const runs = runsOf(text, stretches, before).filter(({ count }) => count > 2);
  if (runs.length === 0) return read(text);

  const isInside = (line: number): boolean =>
    line < (runs[countLeading(runs, ({ first }) => first.line < line) - 1]?.last.line ?? 0);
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

/** A bullet whose content starts in the third column, and that is no horizontal rule. */
const ITEM = /^(?!\* \*[ *]*\n)[-*+] [^\s-]/;

function stretchesOf(text: string): Stretch[] {
  const stretches: Stretch[] = [];
  let [start, line, nextLine, frame] = [0, 1, 1, 0];
  for (let end = 0; end < text.length; ) {
    end = text.indexOf("\n", end) + 1 || text.length;
    nextLine++;
    if (end < text.length && text.charCodeAt(end) <= 32) continue;
    const own = text.slice(start, end);
    stretches.push({ text: own, line, nextLine, frame });
    if (!ITEM.test(own)) frame++;
    start = end;
    line = nextLine;
  }
  return stretches;
}

function runsOf(text: string, stretches: Stretch[], before: Reading): Run[] {
  const earlier = stretchesOf(before.masked);
  const frame = frameOf(text, stretches);
  const known = selfContained(earlier, before.file, frame !== undefined && frame === frameOf(before.masked, earlier));
  const runs: Run[] = [];
  for (const stretch of stretches) {
    const { line, fact, frame = stretch.frame } = known.get(stretch.text) ?? {};
    if (line === undefined || frame !== stretch.frame) continue;
    const shift = stretch.line - line;
    const run = runs.at(-1);
    if (run?.last.nextLine === stretch.line && run.shift === shift && !run.firstFact === !fact) {
      run.last = stretch;
      run.count++;
    } else runs.push({ first: stretch, last: stretch, count: 1, firstFact: fact, shift });
  }
  return runs;
}

/** All the text around the list items. Nothing if a fence or HTML outside an item could turn items into its content. */
function frameOf(text: string, stretches: Stretch[]): string | undefined {
  const frame = stretches.flatMap(({ text }) => (ITEM.test(text) ? [] : text)).join("\0");
  const opens = /(?:^|\0) {0,3}(?:```|~~~|<(?!!--.*-->$))/m.test(frame) || /^ [^ \n]/m.test(text);
  return opens ? undefined : frame;
}

/** An item of the earlier text. With a `frame`, it reads the same only in that place. */
interface Known {
  line: number;
  fact: Fact | undefined;
  frame?: number;
}

/**
 * By their text, the list items whose reading depends on nothing but the titles above them. A gap takes links from its
 * heading, and a bullet that is no fact cannot show that its meaning has changed, so those need the same frame.
 */
function selfContained(stretches: Stretch[], file: LayerFile, isSameFrame: boolean): Map<string, Known> {
  const { facts = [], problems = [], suppressions = [], bullets = [] } = file;
  // These hold line numbers that `moved` cannot see: in a message, a pair or an id.
  const remarks = [...problems, ...suppressions, ...bullets].sort((a, b) => a.line - b.line);
  const known = new Map<string, Known>();
  let next = 0;
  for (const { text, line, nextLine, frame } of stretches) {
    const from = next;
    while ((facts[next]?.line ?? Infinity) < nextLine) next++;
    // Under a mask, the new text may hold another value.
    if (text.includes("•") || (remarks[countLeading(remarks, (one) => one.line < line)]?.line ?? Infinity) < nextLine)
      continue;
    const fact = next > from ? facts[from] : undefined;
    const isWhole = fact
      ? next === from + 1 &&
        fact.line === line &&
        fact.endLine < nextLine &&
        fact.owner === "item" &&
        fact.footer &&
        !fact.nestedIn
      : ITEM.test(text) && !text.includes("<!-");
    if (!isWhole) continue;
    if (fact && fact.kind !== "gap") known.set(text, { line, fact });
    else if (isSameFrame) known.set(text, { line, fact, frame });
  }
  return known;
}

/** Adds to each list of a file, such as its facts and its references, the items that the earlier file had inside the runs. */
function withCarried(file: LayerFile, earlier: LayerFile, runs: Run[]): LayerFile {
  const lists = file as unknown as Record<string, { line: number }[] | undefined>;
  for (const [name, items] of Object.entries(earlier) as [string, { line: number }[]][]) {
    if (!Array.isArray(items)) continue;
    const ordered = items.toSorted((a, b) => a.line - b.line);
    const upTo = (line: number): number => countLeading(ordered, (item) => item.line < line);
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
