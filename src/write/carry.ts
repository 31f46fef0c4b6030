import type { Fields } from "../core/graph/stale.ts";
import { LABEL_SUFFIX } from "../core/model/copies.ts";
import type { Fact } from "../core/model/fact.ts";
import { rebaseLink } from "../core/model/link-target.ts";
import { countLeading } from "../core/model/lists.ts";
import { oneLine } from "../core/model/words.ts";
import { type Definition, type Extent, type LabelUse, labelKey } from "../core/parse/cross-references.ts";
import type { Draft } from "./draft.ts";
import { setFields } from "./footers.ts";
import { mayRefer, referencesIn, retarget } from "./markdown.ts";
import { type Splice, spliced } from "./splice.ts";

/** A fact, followed by the facts nested inside it. They move together. */
export type Family = [Fact, ...Fact[]];

export interface LineRange {
  line: number;
  endLine: number;
}

/** The Markdown of a family as it should stand in another file: unindented, with new footer values and working links. */
export function carriedText(draft: Draft, family: Family, fieldsOf: (fact: Fact) => Fields, to: string): string {
  const [{ file, column, endLine }] = family;
  const line = firstLineOf(draft, family[0]);
  const footers = family.flatMap((fact) => setFields(draft, fact, fieldsOf(fact)));
  const { text, definitions } = carry(draft, { file, lines: draft.lines(file), to }, { line, endLine }, footers);
  return [unindented(text, column), ...definitions].join("\n\n");
}

/** A suppression comment above a fact moves with it. Left behind, it would cover the next one. */
export function firstLineOf(draft: Draft, fact: Fact): number {
  const own = draft.graph
    .fileAt(fact.file)
    ?.suppressions?.find(({ line, lines }) => lines?.[0] === fact.line && line < fact.line);
  if (!own) return fact.line;
  const above = draft.lines(fact.file).slice(own.line - 1, fact.line - 1);
  return above
    .join("\n")
    .replace(/<!--\s*memlint-disable.*?-->/gs, "")
    .trim() === ""
    ? own.line
    : fact.line;
}

/** The file that a text leaves, with its lines, and the file that it goes to. */
interface Route {
  file: string;
  lines: string[];
  to: string;
}

/**
 * Some lines, after `edits`, with links that work in their new file.
 * `definitions` are copies of the link and footnote definitions that they need there.
 */
export function carry(
  draft: Draft,
  route: Route,
  range: LineRange,
  edits: Splice[] = [],
): { text: string; definitions: string[] } {
  const { file, lines, to } = route;
  if (!mayRefer(lines, range)) return { text: excerpt(lines, range, edits), definitions: [] };
  const { text, urls, uses, definitions } = referencesIn(lines);
  const whole = { start: text.offset(range.line), end: text.end(range.endLine) };
  const labels = new Map<Definition, string>();
  const copies: string[] = [];

  const replacing = ({ start, end }: Extent, replacement: string): Splice => ({
    file,
    start: text.point(start),
    end: text.point(end),
    text: replacement,
  });
  const linkEdits = (extent: Extent): Splice[] => [
    ...inside(urls, extent).map((url) =>
      retarget(file, text, url, rebaseLink(text.source.slice(url.start, url.end), file, to)),
    ),
    ...inside(uses, extent).flatMap((use) => {
      const definition = definitions.get(labelKey(use.label));
      const label = definition ? labelOf(definition) : use.label;
      return label === (definition?.label ?? label) ? [] : replacing(use, naming(use, label, text.source[use.end]));
    }),
  ];
  /** The label that a definition has in the new file. It is copied there the first time that it is needed. */
  const labelOf = (definition: Definition): string => {
    const known = labels.get(definition);
    if (known !== undefined) return known;
    // A footnote may refer to itself.
    labels.set(definition, definition.label);
    const { line, column } = text.point(definition.start);
    const written = excerpt(lines, { line, endLine: text.point(definition.end).line }, linkEdits(definition));
    const body = unindented(written.slice(column - 1 + definition.label.length + "[]".length), column);
    const { label, isNew } = takeLabel(draft.lines(to), definition.label, body);
    labels.set(definition, label);
    if (isNew && !isWithin(definition, whole)) copies.push(`[${label}]${body}`);
    return label;
  };

  const renamed = [...definitions.values()]
    .filter((definition) => isWithin(definition, whole))
    .map((own) => replacing({ start: own.start + 1, end: own.start + 1 + own.label.length }, labelOf(own)));
  return { text: excerpt(lines, range, [...edits, ...renamed, ...linkEdits(whole)]), definitions: copies };
}

function isWithin({ start }: Extent, outer: Extent): boolean {
  return start >= outer.start && start <= outer.end;
}

/** `items` are in order of their starts. */
function inside<Item extends Extent>(items: Item[], { start, end }: Extent): Item[] {
  return items.slice(
    countLeading(items, (item) => item.start < start),
    countLeading(items, (item) => item.start <= end),
  );
}

function excerpt(lines: string[], { line, endLine }: LineRange, edits: Splice[]): string {
  const shifted = edits.map(({ start, end, ...edit }) => ({
    ...edit,
    start: { ...start, line: start.line - line + 1 },
    end: { ...end, line: end.line - line + 1 },
  }));
  return spliced(lines.slice(line - 1, endLine).join("\n"), shifted);
}

export function unindented(text: string, column: number): string {
  return column > 1 ? text.replace(new RegExp(`^[ \\t]{0,${column - 1}}`, "gm"), "") : text;
}

/** How a use names a label. `[text]` alone will do where the text is the label, unless `next` would change its meaning. */
function naming({ text }: LabelUse, label: string, next = ""): string {
  return text === label && !/[[(:]/.test(next) ? "" : `[${label}]`;
}

/** For each file that text is moving to, what its labels stand for. Words in brackets that define nothing have "". */
const meanings = new WeakMap<string[], Map<string, string>>();

/** The first of `label`, `label--2` … that is free in a file, or that stands for the same there. */
function takeLabel(lines: string[], wanted: string, body: string): { label: string; isNew: boolean } {
  const taken = meanings.get(lines) ?? labelsIn(lines);
  meanings.set(lines, taken);
  const base = wanted.replace(LABEL_SUFFIX, "");
  for (let number = 1; ; number++) {
    const label = number === 1 ? base : `${base}--${number}`;
    const meaning = taken.get(labelKey(label));
    if (meaning !== undefined && meaning !== oneLine(body)) continue;
    taken.set(labelKey(label), oneLine(body));
    return { label, isNew: meaning === undefined };
  }
}

function labelsIn(lines: string[]): Map<string, string> {
  const { text, definitions } = referencesIn(lines);
  const taken = new Map(
    [...text.source.matchAll(/\[([^[\]]+)\](?![[(])/g)].map(([, label = ""]) => [labelKey(label), ""]),
  );
  for (const [key, { label, start, end }] of definitions)
    taken.set(key, oneLine(text.source.slice(start + label.length + "[]".length, end)));
  return taken;
}
