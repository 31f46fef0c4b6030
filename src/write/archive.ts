import { posix } from "node:path";
import { staleFields } from "../core/graph/stale.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, isSuperseded } from "../core/model/fact.ts";
import { ARCHIVE, roleOf } from "../core/model/layout.ts";
import { sameText } from "../core/model/link-target.ts";
import { groupBy } from "../core/model/lists.ts";
import { indexEdits } from "./archive-index.ts";
import { carriedText, firstLineOf, withLinksFrom } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { OPEN_THREADS, PATH_SEPARATOR } from "./place.ts";
import { type Block, blocksOf, removal } from "./removal.ts";
import { appendBlock, type Edit } from "./splice.ts";

/** Moves live facts to the file of the quarter that `date` is in. The destination is written first, and only once. */
export async function archiveFacts(draft: Draft, ids: string[], date: string): Promise<void> {
  if (ids.length === 0) return;
  const { graph } = draft;
  const blocks = blocksOf(
    graph,
    ids.map((id) => draft.fact(id)),
  );
  const copies = new Map(graph.archived.map((fact) => [fact.id, fact]));
  for (const fact of blocks.flat()) {
    const copy = copies.get(fact.id);
    if (copy && !sameText(copy, fact))
      throw refusal(`The archive already has ${fact.id}, with another text. Merge the two by hand.`);
  }

  const file = quarterFile(date);
  const headingOf = ([fact]: Block): string =>
    `## ${date} — ${isSuperseded(fact) ? "superseded" : "faded"} — from ${sectionOf(fact)}`;
  const textOf = (block: Block): string =>
    restOfThreadFile(draft, block[0], file) +
    carriedText(
      draft,
      block,
      (fact) => ({ ...staleFields(graph, fact), tier: isSuperseded(fact) ? "superseded" : "archived" }),
      file,
    );
  const fresh = blocks.filter(([{ id }]) => !copies.has(id));
  const text = [...groupBy(fresh, headingOf)]
    .flatMap(([heading, group]) => [heading, ...group.map(textOf)])
    .join("\n\n");

  await draft.apply([
    ...(text === "" ? [] : [appendToQuarter(draft, file, text)]),
    ...indexEdits(
      draft,
      blocks.flat().map((fact) => ({ fact, file: posix.basename(copies.get(fact.id)?.file ?? file) })),
    ),
    ...removal(
      draft,
      blocks.map(([fact]) => fact),
    ),
  ]);
}

export function quarterFile(date: string): string {
  return `${ARCHIVE}/${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}.md`;
}

export function appendToQuarter(draft: Draft, file: string, text: string): Edit {
  if (draft.stored(file) !== null) return appendBlock(file, draft.lines(file), text);
  return { file, whole: `# Archive — ${posix.basename(file, ".md").replace("-", " ")}\n\n${text}\n` };
}

function sectionOf({ file, headings = [] }: Fact): string {
  return (
    (roleOf(file) === "thread" ? OPEN_THREADS : headings.join(PATH_SEPARATOR).replace(/[<[]/g, "\\$&")) || "the top"
  );
}

/** A thread file is deleted, so anything else in it, such as a title, goes along as a quotation. */
function restOfThreadFile(draft: Draft, thread: Fact, to: string): string {
  const { file, endLine } = thread;
  const line = firstLineOf(draft, thread);
  if (roleOf(file) !== "thread") return "";
  const rest = draft
    .lines(file)
    .toSpliced(line - 1, endLine - line + 1)
    .join("\n")
    .trim();
  return rest === "" ? "" : `${withLinksFrom(rest, file, to).replace(/^/gm, "> ").replace(/^> $/gm, ">")}\n\n`;
}
