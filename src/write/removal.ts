import type { Graph } from "../core/graph/graph.ts";
import { planMoves } from "../core/graph/moves.ts";
import { refusal } from "../core/model/errors.ts";
import type { Fact } from "../core/model/fact.ts";
import { groupBy } from "../core/model/lists.ts";
import { labelKey } from "../core/parse/cross-references.ts";
import { type Family, type LineRange, unindented } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { mayRefer, referencesIn } from "./markdown.ts";
import { anchoredLineOf, ownsFile } from "./redirect.ts";
import { appendBlock, removeLines, type Splice } from "./splice.ts";

/** Groups facts into what moves together, and refuses if one of them cannot move. */
export function familiesOf(graph: Graph, facts: Fact[]): Family[] {
  const { blocks, stuck } = planMoves(graph, facts);
  for (const [{ id }, obstacle] of stuck)
    throw refusal(`${id} must be moved by hand: ${obstacle}. Nothing was written.`);
  return blocks;
}

/** Deletes facts, with the file of any that has its own. A definition in one stays if other text needs it. */
export async function removeFacts(draft: Draft, facts: Fact[]): Promise<void> {
  const files = [...groupBy(facts, ({ file }) => file)].map(([file, own]) => {
    if (own.some(ownsFile)) return { file, edits: [{ file, whole: null }], needed: [] };
    const lines = draft.lines(file);
    const ranges = own.map((fact) => ({ line: anchoredLineOf(draft, fact), endLine: fact.endLine }));
    return {
      file,
      edits: removeLines(file, lines, ranges).map((cut) => keptApart(lines, cut)),
      needed: neededDefinitions(lines, ranges),
    };
  });
  await draft.apply(files.flatMap(({ edits }) => [...edits]));
  await draft.apply(
    files
      .filter(({ needed }) => needed.length > 0)
      .map(({ file, needed }) => appendBlock(file, draft.lines(file), needed.join("\n\n"))),
  );
}

/** Leaves a blank line where the text below would otherwise join the text above: as a table row, say, or an underline. */
function keptApart(lines: string[], cut: Splice): Splice {
  const [above = "", below = ""] = [lines[cut.start.line - 2], lines[cut.end.line - 1]];
  const startsBlock = /^(?:\s|$|(?:[-*+]|\d+[.)]|#+)[ \t])/.test(below);
  return above.trim() === "" || startsBlock ? cut : { ...cut, text: "\n" };
}

/** The definitions in `ranges` that the text outside them uses. */
function neededDefinitions(lines: string[], ranges: LineRange[]): string[] {
  if (!ranges.some((range) => mayRefer(lines, range))) return [];
  const { text, definitions, uses } = referencesIn(lines);
  const isRemoved = lines.map(() => false);
  for (const { line, endLine } of ranges) isRemoved.fill(true, line - 1, endLine);
  const goes = ({ start }: { start: number }): boolean => isRemoved[text.point(start).line - 1] === true;
  const used = new Set(uses.filter((use) => !goes(use)).map(({ label }) => labelKey(label)));
  return [...definitions]
    .filter(([key, definition]) => used.has(key) && goes(definition))
    .map(([, { start, end }]) => unindented(text.source.slice(start, end), text.point(start).column));
}
