import { strayFooters } from "../../core/graph/moves.ts";
import type { Fact, Footer } from "../../core/model/fact.ts";
import type { Draft } from "../draft.ts";
import { removeLines } from "../splice.ts";
import { mergeFooter } from "./footer.ts";
import { CONFLICT } from "./sides.ts";

/** Merges each stray footer of these ids into the one that its fact has. */
export async function mergeStrayFooters(draft: Draft, ids: Set<string>): Promise<void> {
  const sourceOf = ({ file, footer }: Fact): string => {
    const { start, end } = footer as Footer;
    return draft.lines(file)[start.line - 1]?.slice(start.column - 1, end.column - 1) ?? "";
  };
  const merged = new Map<Fact, string>();
  const dropped: Fact[] = [];
  for (const [stray, first] of strayFooters(draft.graph)) {
    const line = draft.lines(stray.file)[(stray.footer as Footer).start.line - 1];
    if (!ids.has(stray.id) || line?.trim() !== sourceOf(stray)) continue;
    const footer = mergeFooter({
      base: undefined,
      ours: merged.get(first) ?? sourceOf(first),
      theirs: sourceOf(stray),
    });
    if (footer === CONFLICT || footer === undefined) continue;
    merged.set(first, footer);
    dropped.push(stray);
  }
  // The footers of one block are read as part of each other's text.
  const blocks = new Set([...dropped, ...merged.keys()].map(({ file, line }) => `${file}:${line}`));
  for (const { id, file, line } of draft.graph.archived) if (blocks.has(`${file}:${line}`)) draft.reworded.add(id);
  await draft.apply([
    ...[...merged].map(([{ file, footer }, text]) => ({ file, ...(footer as Footer), text })),
    ...dropped.flatMap(({ file, footer }) => {
      const { line } = (footer as Footer).start;
      return removeLines(file, draft.lines(file), [{ line, endLine: line }]);
    }),
  ]);
}
