import { type Fields, staleFields } from "../core/graph/stale.ts";
import { supersededMark, withoutSupersededMark } from "../core/model/copies.ts";
import { type Fact, type Footer, isSuperseded, type Tier } from "../core/model/fact.ts";
import type { Point } from "../core/model/position.ts";
import { oneLine } from "../core/model/words.ts";
import { fieldsOf, idsOf } from "../core/parse/footer.ts";
import { statedParts } from "../core/parse/footer-parts.ts";
import { indexText } from "../core/parse/text.ts";
import type { Draft } from "./draft.ts";
import { blocksOf } from "./fact-blocks.ts";
import { replaceAt, type Splice } from "./splice.ts";

/** The footer of a fact that is created on `date`. A log that creates one uses it too. */
export function newFooter(id: string, date: string, tier: Tier, origin?: string): string {
  const fields = `created: ${date} | last_used: ${date} | uses: ${origin ? 1 : 0} | tier: ${tier}`;
  return `<!-- id: ${id} | ${fields}${origin ? ` | origin: ${origin}` : ""} -->`;
}

/** A footer as it is written, unmasked, and the place in its file of an offset into it. */
export function writtenFooter(
  lines: string[],
  { start, end }: Footer,
): { source: string; pointOf(offset: number): Point } {
  const text = indexText(lines.slice(start.line - 1, end.line).join("\n"), start.line);
  const from = text.offset(start.line, start.column);
  return {
    source: text.source.slice(from, text.offset(end.line, end.column)),
    pointOf: (offset) => text.point(from + offset),
  };
}

/** Changes the values of some fields in place, and adds those that the footer lacks at its end. */
export function setFields(draft: Draft, { file, footer }: Fact, wanted: Fields): Splice[] {
  if (!footer || footer.malformed) return [];
  const { source, pointOf } = writtenFooter(draft.lines(file), footer);
  const fields = fieldsOf(source);

  return Object.entries(wanted).flatMap(([key, value]): Splice[] => {
    const field = fields.find((other) => other.key === key);
    if (value === undefined || field?.value === value) return [];
    if (!field) return [replaceAt(file, pointOf(fields.at(-1)?.end ?? 0), 0, ` | ${key}: ${value}`)];
    return [
      { file, start: pointOf(field.start), end: pointOf(field.end), text: field.value === "" ? ` ${value}` : value },
    ];
  });
}

/** Adds to a fact's footer the fields that only its other copies have, so that those can be deleted. */
export function inheritFields(draft: Draft, { file, footer }: Fact, copies: Fact[]): Splice[] {
  if (!footer) return [];
  const { source, pointOf } = writtenFooter(draft.lines(file), footer);
  const keys = new Set(statedParts(source).map(({ key }) => key));
  let added = "";
  for (const copy of copies) {
    const other = copy.footer ? writtenFooter(draft.lines(copy.file), copy.footer).source : "";
    for (const { key, start, end } of statedParts(other)) {
      if (!keys.has(key)) added += ` | ${oneLine(other.slice(start, end))}`;
      keys.add(key);
    }
  }
  return added === "" ? [] : [replaceAt(file, pointOf(source.search(/[\s|]*-->$/)), 0, added)];
}

/** Adds ids to a field that lists them, after whatever it says already. */
function extendList(draft: Draft, fact: Fact, key: string, ids: string[]): Splice[] {
  if (ids.length === 0 || !fact.footer) return [];
  const { source } = writtenFooter(draft.lines(fact.file), fact.footer);
  const field = fieldsOf(source).find((other) => other.key.replace("_", "-") === key);
  const kept = field && (idsOf(field.value) || field.value.includes("(")) ? [field.value] : [];
  return setFields(draft, fact, { [field?.key ?? key]: [...kept, ...ids].join(", ") });
}

/** Brings the derived fields up to date with the logs. Only the review also fills in a missing origin. */
export async function refreshFooters(draft: Draft, facts: Fact[], withOrigin = false): Promise<void> {
  const fieldsFor = (fact: Fact): Fields => ({
    ...staleFields(draft.graph, fact),
    ...(!withOrigin && { origin: undefined }),
  });
  await draft.apply(facts.flatMap((fact) => setFields(draft, fact, fieldsFor(fact))));
}

/** Writes `superseded-by` on each old fact, and `supersedes` on its successor. */
export async function markSuperseded(draft: Draft, pairs: { id: string; by?: string }[]): Promise<void> {
  const { graph } = draft;
  const wanted = new Map<Fact, { supersedes: string[]; supersededBy: string[]; isOld: boolean }>();
  const entryOf = (fact: Fact): NonNullable<ReturnType<typeof wanted.get>> => {
    const entry = wanted.get(fact) ?? {
      supersedes: [...(fact.supersedes ?? [])],
      supersededBy: [...(fact.supersededBy ?? [])],
      isOld: false,
    };
    wanted.set(fact, entry);
    return entry;
  };
  const add = (ids: string[], fact: Fact): void => {
    if (!ids.some((id) => graph.get(id) === fact)) ids.push(fact.id);
  };
  for (const { id, by } of pairs) {
    const [old, heir] = [draft.fact(id), by === undefined ? undefined : draft.fact(by)];
    if (heir) add(entryOf(heir).supersedes, old);
    entryOf(old).isOld = true;
    if (heir) add(entryOf(old).supersededBy, heir);
  }

  await draft.apply(
    [...wanted].flatMap(([fact, { supersedes, supersededBy, isOld }]) => [
      ...(isOld ? setFields(draft, fact, { [fact.kind === "record" ? "status" : "tier"]: "superseded" }) : []),
      ...extendList(draft, fact, "supersedes", supersedes.slice(fact.supersedes?.length)),
      ...extendList(draft, fact, "superseded-by", supersededBy.slice(fact.supersededBy?.length)),
      ...(isOld && fact.kind === "record" && !isSuperseded(fact) ? retireStatusLine(draft, fact, supersededBy[0]) : []),
      ...(isOld && fact.place === "live" ? showSuperseded(draft, fact, supersededBy[0]) : []),
    ]),
  );
}

/** A footer is hidden in rendered Markdown, where the fact would still read as true. */
function showSuperseded(draft: Draft, fact: Fact, heir: string | undefined): Splice[] {
  const blocks = fact.footer?.malformed || fact.text === "" ? undefined : blocksOf(draft, fact);
  // One that was marked by hand, before its footer was, has the mark in its text.
  if (!blocks || withoutSupersededMark(fact.text) !== fact.text) {
    if (blocks) draft.reworded.add(fact.id);
    return [];
  }
  const { doc, start } = blocks;
  const rest = doc.source.slice(start);
  const from = start + rest.length - rest.trimStart().length;
  const end = doc.source.length - withoutSupersededMark(rest.trimStart()).length;
  return [{ file: fact.file, start: doc.point(from), end: doc.point(end), text: supersededMark(heir) }];
}

/** A decision record also shows its status in a visible line, which is the one that people read. */
function retireStatusLine(draft: Draft, record: Fact, heir: string | undefined): Splice[] {
  const lines = draft.lines(record.file).slice(record.line, record.endLine);
  const pattern = /(?<=Status\W{1,6})(?:Accepted|Proposed)/;
  const at = lines.findIndex((line) => pattern.test(line));
  const word = pattern.exec(lines[at] ?? "");
  if (!word) return [];
  draft.reworded.add(record.id);
  const successor = heir && /^(?:adr|rfc)-\d+$/i.test(heir) ? ` by ${heir.toUpperCase()}` : "";
  return [
    replaceAt(
      record.file,
      { line: record.line + at + 1, column: word.index + 1 },
      word[0].length,
      `Superseded${successor}`,
    ),
  ];
}
