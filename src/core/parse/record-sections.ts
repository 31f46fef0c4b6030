import { type Document, headingText } from "./document.ts";
import type { Block } from "./remark.ts";

export interface Section {
  /** As a reader sees it, without a leading emoji. */
  heading: string;
  depth: number;
  line: number;
  /** Markdown, without code blocks and comments. */
  body: string;
}

/** YAML between `---` lines, or TOML between `+++` lines. */
const FRONT_MATTER = /^(?:---|\+\+\+)[ \t]*\n(?=[\w#"'])((?:[^\n]*\n){1,200}?)(?:---|\+\+\+|\.\.\.)[ \t]*(?=\n|$)/;

/** A record's front matter as `key: value` lines, and its sections. The text before the first heading is the first section. */
export function cutRecord(doc: Document): { frontMatter: string; sections: Section[] } {
  const [whole, settings = ""] = FRONT_MATTER.exec(doc.source) ?? [];
  const start = whole ? whole.split("\n").length + 1 : 1;
  const lines = proseLines(doc);
  const headings = doc.blocks.filter((block) => block.depth && block.line >= start && !isTextAboveRule(doc, block));
  const bodyOf = (line: number, next: Block | undefined): string =>
    lines.slice(line - 1, next && next.line - 1).join("\n");
  return {
    frontMatter: settings
      .replace(/^\s*#.*|["']/gm, "")
      .replace(/^([\w-]+) *= */gm, "$1: ")
      .replace(/\n\s*- /g, ", ")
      .replace(/:,/g, ":"),
    sections: [
      { heading: "", depth: 0, line: 1, body: bodyOf(start, headings[0]) },
      ...headings.map((block, at) => ({
        heading: titleOf(doc, block, at === 0).replace(/^(?:[^\p{L}\d[]+|\d\.? (?=status$))/iu, ""),
        depth: block.depth ?? 0,
        line: block.line,
        body: bodyOf(block.endLine + 1, headings[at + 1]),
      })),
    ],
  };
}

/** Only the title and a heading that states a status are read closely. The others are just told apart by their first words. */
function titleOf(doc: Document, heading: Block, isFirst: boolean): string {
  const line = doc.line(heading.line);
  if (isFirst || /stat|super[sc]|amend|[[{<]/i.test(line)) return headingText(doc, heading);
  return line.replace(/[#*_`]/g, "").trim();
}

/** Markdown makes a heading of any text straight above `---`. Where that is a field or a status, a rule was meant. */
function isTextAboveRule(doc: Document, { line, endLine, depth }: Block): boolean {
  if (endLine === line || depth === 1) return false;
  const above = doc.lines.slice(0, line - 1).findLast((text) => text.trim() !== "") ?? "";
  return endLine > line + 1 || /^\W*\w+\W*:\W*\s\S/.test(doc.line(line)) || /^#+\W*status\W*$/i.test(above);
}

/** The lines, with code blocks, comments and rules blanked, and a pipe at the start of each row of a table. */
function proseLines(doc: Document): string[] {
  const lines = [...doc.lines];
  const rewrite = ({ line, endLine }: Block, change: (text: string) => string): void => {
    const changed = change(lines.slice(line - 1, endLine).join("\n")).split("\n");
    for (const [at, text] of changed.entries()) lines[line - 1 + at] = text;
  };
  const blanked = (text: string): string => text.replace(/[^\n]+/g, "");
  const hasAny = /<!--|\n-+[ \t]*$/m.test(doc.source);
  for (const { block } of doc.leaves) {
    if (block.type === "code" || block.type === "rule") rewrite(block, blanked);
    else if (hasAny) rewrite(block, (text) => text.replace(/<!--(?:(?!<!--).)*?-->|\n-+[ \t]*$/gs, blanked));
  }
  for (const block of doc.blocks) if (block.type === "table") rewrite(block, (text) => text.replace(/^ *\|?/gm, "|"));
  return lines;
}
