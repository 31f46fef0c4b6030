import { GLUED, ID, normalId } from "../model/id.ts";
import type { Declaration, Log } from "../model/log.ts";
import { matchAt, matches } from "../model/patterns.ts";
import type { Point } from "../model/position.ts";
import { oneLine } from "../model/words.ts";

const WORD = new RegExp(ID, "g");
/** What follows and what precedes an id that stands in a list, as against one inside a sentence. */
const AFTER = /[`*_\]]*\s*(?:[,;(:—–→]|-{1,2}[\s>]|=>|[/+]\s|\.(?:\s|$)|$)/y;
const BEFORE = /(?<=^|[,;→]|[-=]>|\s[/+](?=\s))/y;
const NOTE = /[`*_\]\s]*\((?:cmd\s+`?([0-9a-f]{6,64})(?:`?,\s+code\s+`?([0-9a-f]{6,64}))?|(invalidated))/iy;
const ARROW_BETWEEN = /^[\s`*_[\]()]*(?:→|-{1,2}>|=>)[\s`*_[]*$/;

export interface Entries extends Pick<Log, "declarations"> {
  mentions: Set<string>;
  supersessions: NonNullable<Log["supersessions"]>;
}

/** Blanks comments and what stands in parentheses, keeping every offset. */
function withoutAsides(source: string): string {
  if (!source.includes("(") && !source.includes("<!--")) return source;
  let result = "";
  let depth = 0;
  for (const part of source.split(/([()]|<!--|-->)/)) {
    if (part === ")" || (part === "-->" && depth > 0)) depth = Math.max(0, depth - 1);
    const opens = part === "(" || part === "<!--";
    result += depth === 0 && !/^(?:<!--|-->)$/.test(part) ? part : " ".repeat(part.length);
    if (opens) depth++;
  }
  return result;
}

const KNOWN_LABEL =
  "(?:referenced|created|reactivated|superseded|closed|verified|failed|used|relied|updated|archived|swept)";
const NEXT_LABEL = new RegExp(
  `(?<=[;\\n]|\\. )[ \\t]*(?=[*_]*${KNOWN_LABEL}(?![\\w-])(?:[^:,;\\n.]|\\.(?! ))*:)`,
  "gi",
);
const IS_KNOWN_LABEL = new RegExp(`^${KNOWN_LABEL}(?![\\w-])`);

/** Where the entries of a paragraph start. People put several in one item, each with its label. */
export function entryStarts(source: string): number[] {
  if (source.indexOf(":") === source.lastIndexOf(":")) return [0];
  return [0, ...matches(NEXT_LABEL, withoutAsides(source)).map(({ 0: spaces, index }) => index + spaces.length)];
}

/** The words before the first colon, in lower case, with any note in parentheses. */
export function entryLabel(source: string): string | undefined {
  const colon = withoutAsides(source).indexOf(":");
  return colon < 0 ? undefined : source.slice(0, colon).replace(/[*_`]/g, "").trim().toLowerCase();
}

/** Adds one entry under Memory References to the entries. Only a list item can declare. */
export function readEntry(
  source: string,
  outerLabel: string,
  isItem: boolean,
  pointOf: (offset: number) => Point,
  entries: Entries,
): void {
  const ownLabel = entryLabel(source);
  // Under `Archived:`, the words before a colon are more likely an id than a label of their own.
  const labels = ownLabel && IS_KNOWN_LABEL.test(ownLabel) ? [ownLabel] : [ownLabel, outerLabel];
  if (labels.some((label) => label && /^(?:archived|swept)(?![\w-])/.test(label))) return;
  const bare = withoutAsides(source);
  const colon = bare.indexOf(":");
  let previous: { declaration: Declaration; end: number } | undefined;

  for (const { 0: word, index } of matches(WORD, source)) {
    const end = index + word.length;
    const id = normalId(word);
    if (GLUED.test(id)) for (const part of id.split(GLUED)) if (/[-._]/.test(part)) entries.mentions.add(part);
    const lead = bare[index] === " " ? -1 : leadOf(bare, index);
    const isListed =
      isItem && lead >= 0 && (lead === colon + 1 || matchAt(BEFORE, bare, lead)) && matchAt(AFTER, bare, end);
    if (!isListed) {
      if (/[-._]/.test(id)) entries.mentions.add(id);
      continue;
    }
    const leads = index < colon;
    if (leads && IS_KNOWN_LABEL.test(id.toLowerCase())) continue;
    const declaration: Declaration = { id, ...pointOf(index), label: (leads ? undefined : ownLabel) ?? outerLabel };
    if (leads && /^[`*_\s]*$/.test(bare.slice(end, colon)) && !/[`[]/.test(bare.slice(lead, index)))
      declaration.leads = true;
    const note = matchAt(NOTE, source, end);
    if (note?.[1]) declaration.command = note[1].toLowerCase();
    if (note?.[2]) declaration.code = note[2].toLowerCase();
    entries.declarations.push(declaration);

    if (declaration.label === "superseded") {
      const { line, column } = declaration;
      const doubt = isPlainSupersession(source.slice(colon + 1)) ? {} : { qualified: true as const };
      if (note?.[3]) entries.supersessions.push({ id, line, column, ...doubt });
      if (previous && ARROW_BETWEEN.test(bare.slice(previous.end, index))) {
        const old = previous.declaration;
        entries.supersessions.push({ id: old.id, line: old.line, column: old.column, by: id, ...doubt });
      }
    }
    previous = { declaration, end };
  }
}

/** Notes that say where things stand, and so cannot narrow what was superseded. */
const BOOKKEEPING = /\((?:invalidated|archived|both footers (?:marked|updated)|\d{4}-\d\d-\d\d)\)/gi;
const PLAIN_SUPERSESSION = new RegExp(`^${ID}(?: ?(?:→|-{1,2}>|=>) ?${ID})+$`);

/** Whether an entry holds nothing but `old → new` and `old (invalidated)`. Other words may limit it to one aspect. */
function isPlainSupersession(entry: string): boolean {
  return entry
    .replace(/[`*[\]]|(?<!\w)_+|_+(?!\w)|<!--.*?-->|[.;]\s*$/g, "")
    .split(/[,;]/)
    .every((part) => {
      const bare = oneLine(part.replace(BOOKKEEPING, ""));
      return PLAIN_SUPERSESSION.test(bare) || (/\(invalidated\)/i.test(part) && !bare.includes(" "));
    });
}

/** Where the spaces and emphasis before a word begin. */
function leadOf(bare: string, index: number): number {
  let lead = index;
  while (lead > 0 && " \t\n`*_[".includes(bare[lead - 1] as string)) lead--;
  return lead;
}
