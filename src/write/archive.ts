import { posix } from "node:path";
import { type Fields, staleFields } from "../core/graph/stale.ts";
import { type Fact, isSuperseded } from "../core/model/fact.ts";
import { ARCHIVE } from "../core/model/layout.ts";
import { groupBy } from "../core/model/lists.ts";
import { withoutMasks } from "../core/model/masks.ts";
import { indexEdits } from "./archive-index.ts";
import { carriedText, carry, type Family, firstLineOf } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { inheritFields, setFields } from "./footers.ts";
import { quoted } from "./markdown.ts";
import { HEADING_SEPARATOR, OPEN_THREADS } from "./place.ts";
import { insertAbove, ownsFile, redirectLinks } from "./redirect.ts";
import { familiesOf, removeFacts } from "./removal.ts";
import { appendBlock, type Edit } from "./splice.ts";

/**
 * Moves live facts to the archive file of the quarter that `date` is in. The archive is written before anything is
 * removed, and a fact that an interrupted run left there is not copied again.
 */
export async function archiveFacts(draft: Draft, ids: string[], date: string): Promise<void> {
  if (ids.length === 0) return;
  const { graph } = draft;
  const families = familiesOf(
    graph,
    ids.map((id) => draft.fact(id)),
  );
  const copies = new Map(graph.archived.map((fact) => [fact.id, fact]));
  const file = quarterFile(date);
  const fieldsOf = (fact: Fact): Fields => ({
    ...staleFields(graph, fact),
    tier: isSuperseded(fact) ? "superseded" : "archived",
  });

  const completions = families.flat().flatMap((fact): Edit[] => {
    const copy = copies.get(fact.id);
    if (!copy) return [];
    const rest = restOfThreadFile(draft, fact, copy.file);
    const lacksRest = rest.some((text) => !draft.lines(copy.file).join("\n").includes(text));
    return [
      ...setFields(draft, copy, { tier: fieldsOf(fact).tier }),
      ...inheritFields(draft, copy, [fact]),
      ...(lacksRest ? [insertAbove(draft, copy, rest.join("\n\n"))] : []),
    ];
  });

  const headingOf = ([fact]: Family): string =>
    `## ${date} — ${isSuperseded(fact) ? "superseded" : "faded"} — from ${sectionOf(fact)}`;
  const textOf = (family: Family): string[] => [
    ...restOfThreadFile(draft, family[0], file),
    carriedText(draft, family, fieldsOf, file),
  ];
  const fresh = families.filter(([{ id }]) => !copies.has(id));
  const text = [...groupBy(fresh, headingOf)]
    .flatMap(([heading, group]) => [heading, ...group.flatMap(textOf)])
    .join("\n\n");

  await draft.apply([
    ...completions,
    ...(text === "" ? [] : [appendToQuarter(draft, file, text)]),
    ...indexEdits(
      draft,
      families.flat().map((fact) => ({ fact, file: posix.basename(copies.get(fact.id)?.file ?? file) })),
    ),
  ]);
  const leaving = families.map(([fact]) => fact);
  const archived = new Map(draft.graph.archived.map((fact) => [fact.id, fact]));
  await redirectLinks(draft, leaving, ({ id }) => archived.get(id));
  await removeFacts(draft, leaving);
}

export function quarterFile(date: string): string {
  return `${ARCHIVE}/${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}.md`;
}

export function appendToQuarter(draft: Draft, file: string, text: string): Edit {
  if (draft.stored(file) !== null) return appendBlock(file, draft.lines(file), text);
  return { file, whole: `# Archive — ${posix.basename(file, ".md").replace("-", " ")}\n\n${text}\n` };
}

function sectionOf(fact: Fact): string {
  if (ownsFile(fact)) return OPEN_THREADS;
  return withoutMasks(fact.headings?.join(HEADING_SEPARATOR) ?? "").replace(/[<[]/g, "\\$&") || "the top";
}

/** A thread's file is deleted, so what else it holds, such as a title, goes along as a quotation. */
function restOfThreadFile(draft: Draft, thread: Fact, to: string): string[] {
  if (!ownsFile(thread)) return [];
  const { file, endLine } = thread;
  const lines = draft.lines(file);
  const parts = [
    { line: 1, endLine: firstLineOf(draft, thread) - 1 },
    { line: endLine + 1, endLine: lines.length },
  ].map((range) => carry(draft, { file, lines, to }, range));
  const rest = parts
    .map(({ text }) => text.replace(/^\s*\n/, "").trimEnd())
    .filter(Boolean)
    .join("\n\n");
  return rest === "" ? [] : [quoted(rest), ...parts.flatMap(({ definitions }) => definitions)];
}
