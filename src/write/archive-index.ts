import { type Fact, isSuperseded } from "../core/model/fact.ts";
import { INDEX } from "../core/model/layout.ts";
import { withoutMasks } from "../core/model/masks.ts";
import { clipped } from "../core/model/words.ts";
import type { Draft } from "./draft.ts";
import { appendBlock, type Edit, insertBelow, removeLines } from "./splice.ts";

function indexPath({ graph }: Draft): string {
  return graph.layer.files.find(({ role }) => role === "index")?.path ?? INDEX;
}

/** Gives each fact its line, as a table row where the index is a table. An older line of the same id is rewritten. */
export function indexEdits(draft: Draft, entries: { fact: Fact; file: string }[]): Edit[] {
  if (entries.length === 0) return [];
  const path = indexPath(draft);
  const lines = draft.lines(path);
  const { index } = draft.graph.layer;
  const last = index.at(-1)?.endLine ?? lines.findLastIndex((line) => /^\s*\|[-|: ]+$/.test(line)) + 1;

  const render = ({ fact, file }: (typeof entries)[number], like = ""): string => {
    const reason = !isSuperseded(fact)
      ? "faded"
      : fact.supersededBy
        ? `superseded by ${withoutMasks(fact.supersededBy.join(", "))}`
        : "superseded";
    const cells = [
      fact.id,
      clipped(withoutMasks(fact.title), 100).replace(/[<[|]/g, "\\$&") || "(no text)",
      reason,
      file,
    ];
    return /^\s*\|/.test(like) ? `| ${cells.join(" | ")} |` : `${/^[*+] /.exec(like)?.[0] ?? "- "}${cells.join(" — ")}`;
  };

  const older = new Map(index.map((line) => [line.id, line]));
  const rewritten = entries.flatMap((entry): Edit[] => {
    const { line = 0, endLine = 0 } = older.get(entry.fact.id) ?? {};
    const end = { line: endLine, column: (lines[endLine - 1]?.length ?? 0) + 1 };
    return line ? [{ file: path, start: { line, column: 1 }, end, text: render(entry, lines[line - 1]) }] : [];
  });
  const text = entries
    .filter(({ fact }) => !older.has(fact.id))
    .map((entry) => render(entry, lines[(index.at(-1)?.line ?? last) - 1]))
    .join("\n");
  if (text === "") return rewritten;
  if (draft.stored(path) === null) return [{ file: path, whole: `# Archive Index\n\n${text}\n` }];
  return [...rewritten, last > 0 ? insertBelow(path, lines, last, text) : appendBlock(path, lines, text)];
}

export function unindexEdits(draft: Draft, ids: Set<string>): Edit[] {
  const stale = draft.graph.layer.index.filter(({ id }) => ids.has(id));
  return stale.length === 0 ? [] : removeLines(indexPath(draft), draft.lines(indexPath(draft)), stale);
}
