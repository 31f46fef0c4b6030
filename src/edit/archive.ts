import { posix } from "node:path";
import type { Graph } from "../graph/graph.ts";
import { planMoves } from "../graph/moves.ts";
import { staleFields } from "../graph/stale.ts";
import { refusal } from "../model/errors.ts";
import { type Fact, isSuperseded } from "../model/fact.ts";
import { ARCHIVE, roleOf } from "../model/layout.ts";
import { sameText } from "../model/link-target.ts";
import { groupBy } from "../model/lists.ts";
import { indexEdits, unindexEdits } from "./archive-index.ts";
import { carriedText, firstLineOf, withLinksFrom } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { refresh } from "./footers.ts";
import { OPEN_THREADS, PATH_SEPARATOR, type Placement, place } from "./place.ts";
import { asProse } from "./prose.ts";
import { appendBlock, type Edit, removeLines } from "./splice.ts";

// Both moves write the destination before they touch the source, and skip what an interrupted run already wrote.

type Block = [Fact, ...Fact[]];

function blocksOf(graph: Graph, facts: Fact[]): Block[] {
  const { blocks, stuck } = planMoves(graph, facts);
  for (const [{ id }, obstacle] of stuck)
    throw refusal(`${id} must be moved by hand: ${obstacle}. Nothing was written.`);
  return blocks;
}

function removal(draft: Draft, facts: Fact[]): Edit[] {
  return [...groupBy(facts, ({ file }) => file)].flatMap(([file, own]): Edit[] =>
    roleOf(file) === "thread"
      ? [{ file, whole: null }]
      : removeLines(
          file,
          draft.lines(file),
          own.map((fact) => ({ ...fact, line: firstLineOf(draft, fact) })),
        ),
  );
}

/** Moves live facts to the file of the quarter that `date` is in. */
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

function quarterFile(date: string): string {
  return `${ARCHIVE}/${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}.md`;
}

function appendToQuarter(draft: Draft, file: string, text: string): Edit {
  if (draft.stored(file) !== null) return appendBlock(file, draft.lines(file), text);
  return { file, whole: `# Archive — ${posix.basename(file, ".md").replace("-", " ")}\n\n${text}\n` };
}

/** A new Vision overwrites the old one, so that is taken from the last commit, for links and logs to go on naming. */
export async function keepLastVision(draft: Draft, id: string, head: Graph | undefined, date: string): Promise<void> {
  const old = head?.vision;
  if (!old || old.id !== id) return;
  const file = quarterFile(date);
  const { created = date, lastUsed = created, uses = 0 } = old.footer ?? {};
  const by = draft.graph.vision?.id ?? "";
  const block = [
    `## ${date} — superseded — from the Vision\n`,
    `- **${asProse(old.title)}**\n`,
    withLinksFrom(old.text, old.file, file)
      .replace(/^/gm, "  > ")
      .replace(/^ {2}> $/gm, "  >"),
    `\n  <!-- id: ${id} | created: ${created} | last_used: ${lastUsed} | uses: ${uses} | tier: superseded | superseded-by: ${by} -->`,
  ];
  await draft.apply([
    appendToQuarter(draft, file, block.join("\n")),
    ...indexEdits(draft, [{ fact: { ...old, supersededBy: [by] }, file: posix.basename(file) }]),
  ]);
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

/** Brings archived facts back to the section that they came from. */
export async function restoreFacts(draft: Draft, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const { graph } = draft;
  const wanted = new Set(ids);
  const copies = graph.archived.filter(({ id }) => wanted.has(id));
  for (const copy of copies) {
    if (!sameText(copy, draft.fact(copy.id)))
      throw refusal(`There are two different texts of ${copy.id}. Merge them by hand.`);
  }
  const blocks = blocksOf(graph, copies);
  const placements = blocks
    .filter(([fact]) => graph.get(fact.id) === fact)
    .map((block): Placement => {
      const [{ id, box, headings = [] }] = block;
      const recorded = / — from (.+)$/.exec(headings.at(-1) ?? "")?.[1];
      return {
        id,
        sections: [...(recorded ? [recorded] : []), box ? OPEN_THREADS : "Reactivated"],
        isThread: box !== undefined && block.length === 1 && (recorded ?? OPEN_THREADS) === OPEN_THREADS,
        text: (file) => carriedText(draft, block, () => ({ tier: "active" }), file),
      };
    });
  await draft.apply([
    ...place(draft, placements),
    ...unindexEdits(draft, wanted),
    ...removal(
      draft,
      blocks.map(([fact]) => fact),
    ),
  ]);
  await refresh(
    draft,
    ids.map((id) => draft.fact(id)),
  );
}

/** Makes the index agree with the archive about these ids, and drops a second copy of the same text. */
export async function reindex(draft: Draft, ids: string[]): Promise<void> {
  const wanted = new Set(ids);
  const copies = groupBy(
    draft.graph.archived.filter(({ id }) => wanted.has(id)),
    ({ id }) => id,
  );
  const firsts = [...copies.values()].flatMap(([first]) => first ?? []);
  const repeats = [...copies.values()].flatMap(([first, ...others]) =>
    others.filter((other) => first && sameText(first, other) && other.nestedIn === undefined),
  );
  await draft.apply([...unindexEdits(draft, new Set(ids.filter((id) => !copies.has(id)))), ...removal(draft, repeats)]);
  const indexed = new Set(draft.graph.layer.index.map(({ id }) => id));
  await draft.apply(
    indexEdits(
      draft,
      firsts.filter(({ id }) => !indexed.has(id)).map((fact) => ({ fact, file: posix.basename(fact.file) })),
    ),
  );
}
