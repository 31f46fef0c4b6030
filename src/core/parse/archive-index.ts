import { isId, normalId } from "../model/id.ts";
import type { IndexLine } from "../model/layer.ts";
import { type Document, isFence } from "./document.ts";

const ITEM = /^ {0,3}(?:[-*+]|\d+[.)])[ \t]+/;

/** Reads `- id — summary — reason — file`, or the same as a table row. A summary may hold dashes, so the reason is found from the end. */
export function readIndex(doc: Document, file: string): IndexLine[] {
  const { lines } = doc;
  return lines.flatMap((text, at): IndexLine[] => {
    const { block, parents = [] } = doc.leafAt(doc.end(at + 1) - 1) ?? {};
    const item = ITEM.exec(text);
    // A row that a blank line has parted from its table still counts. A header does not.
    const isRow = !item && (block?.type === "row" ? block.line > (parents.at(-1)?.line ?? 0) : /^ {0,3}\|/.test(text));
    if (!block || (!isRow && !item) || isFence(doc, block)) return [];
    let whole = text.slice(item?.[0].length).trim();
    let next = at + 1;
    for (; item && /^[ \t]+\S/.test(lines[next] ?? "") && !ITEM.test(lines[next] ?? ""); next++) {
      whole += ` ${lines[next]?.trim()}`;
    }
    const [first = "", ...rest] = isRow
      ? doc.cells(whole)
      : whole.split(whole.includes(" — ") ? " — " : / (?:–|--?|\|) /);
    const id = normalId(doc.words(first).replace(/[[\]*`]|(?::| \().*/g, ""));
    if (!isId(id)) return [];
    if (/^\S*\.md\W*$/.test(rest.at(-1)?.trim() ?? "")) rest.pop();
    const reason = rest.length > 1 ? (rest.at(-1)?.trim() ?? "") : "";
    const reactivated = /reactivated/i.test(whole) || undefined;
    return [{ id, reason, file, line: at + 1, column: 1, endLine: next, reactivated }];
  });
}
