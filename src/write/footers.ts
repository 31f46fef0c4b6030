import { type Fields, staleFields } from "../core/graph/stale.ts";
import { type Fact, isSuperseded, type Tier } from "../core/model/fact.ts";
import type { Point } from "../core/model/position.ts";
import { fieldsOf } from "../core/parse/footer.ts";
import { indexText } from "../core/parse/text.ts";
import type { Draft } from "./draft.ts";
import { replaceAt, type Splice } from "./splice.ts";

export function newFooter(id: string, date: string, tier: Tier, origin?: string): string {
  const fields = `created: ${date} | last_used: ${date} | uses: ${origin ? 1 : 0} | tier: ${tier}`;
  return `<!-- id: ${id} | ${fields}${origin ? ` | origin: ${origin}` : ""} -->`;
}

/** Changes the values of some fields in place, and adds those that the footer lacks at its end. */
export function setFields(draft: Draft, { file, footer }: Fact, wanted: Fields): Splice[] {
  if (!footer || footer.malformed) return [];
  const text = indexText(
    draft
      .lines(file)
      .slice(footer.start.line - 1, footer.end.line)
      .join("\n"),
    footer.start.line,
  );
  const start = text.offset(footer.start.line, footer.start.column);
  const fields = fieldsOf(text.source.slice(start, text.offset(footer.end.line, footer.end.column)));
  const pointOf = (offset: number): Point => text.point(start + offset);

  return Object.entries(wanted).flatMap(([key, value]): Splice[] => {
    const field = fields.find((other) => other.key === key);
    if (value === undefined || field?.value === value) return [];
    if (!field) return [replaceAt(file, pointOf(fields.at(-1)?.end ?? 0), 0, ` | ${key}: ${value}`)];
    return [
      { file, start: pointOf(field.start), end: pointOf(field.end), text: field.value === "" ? ` ${value}` : value },
    ];
  });
}

/** Only the review fills in a missing origin. */
export async function refresh(draft: Draft, facts: Fact[], withOrigin = false): Promise<void> {
  const fieldsFor = (fact: Fact): Fields => ({
    ...staleFields(draft.graph, fact),
    ...(!withOrigin && { origin: undefined }),
  });
  await draft.apply(facts.flatMap((fact) => setFields(draft, fact, fieldsFor(fact))));
}

/** Writes both halves of each supersession. */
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
      ...setFields(draft, fact, {
        ...(isOld && { [fact.kind === "record" ? "status" : "tier"]: "superseded" }),
        ...(supersedes.length > (fact.supersedes?.length ?? 0) && { supersedes: supersedes.join(", ") }),
        ...(supersededBy.length > (fact.supersededBy?.length ?? 0) && { "superseded-by": supersededBy.join(", ") }),
      }),
      ...(isOld && fact.kind === "record" && !isSuperseded(fact) ? retireStatusLine(draft, fact, supersededBy[0]) : []),
    ]),
  );
}

/** People read a record's status line, not its footer. */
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
