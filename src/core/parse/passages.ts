import type { Fact } from "../model/fact.ts";
import { clipped } from "../model/words.ts";
import { type Document, headingText, sourceOf } from "./document.ts";
import { readOpening } from "./opening.ts";
import type { Block } from "./remark.ts";

/**
 * Cuts a note into the pieces that a reader would quote: a bullet with what is under it, a row of a table,
 * or a paragraph with the code that follows it. Each is shaped as a fact without an id.
 */
export function readPassages(doc: Document, file: string): Fact[] {
  const passages: Fact[] = [];
  const above: Block[] = [];
  let open: Fact | undefined;
  for (const block of doc.blocks.flatMap((top) => (top.type === "table" ? (top.children?.slice(1) ?? []) : top))) {
    if (block.type === "html" || block.type === "rule") continue;
    if (block.type === "heading") {
      while ((above.at(-1)?.depth ?? 0) >= (block.depth ?? 1)) above.pop();
      above.push(block);
      open = undefined;
    } else if (block.type === "code" && open) {
      open.text += `\n\n${sourceOf(doc, block)}`;
      open.endLine = block.endLine;
    } else {
      const { line, column, endLine } = block;
      const headings = above.map((heading) => headingText(doc, heading));
      const text = sourceOf(doc, block).replace(block.type === "item" ? /^\S+\s*/ : /^(?:> ?)?/, "");
      const title = block.type === "code" ? clipped(headings.at(-1) ?? file, 160) : readOpening(text, doc.words).title;
      open = {
        id: `${file}:${line}`,
        place: "beside",
        kind: "note",
        owner: "paragraph",
        file,
        line,
        column,
        endLine,
        headings,
        title,
        text,
      };
      passages.push(open);
    }
  }
  return passages;
}
