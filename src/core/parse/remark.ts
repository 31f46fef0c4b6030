import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmStrikethroughFromMarkdown } from "mdast-util-gfm-strikethrough";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmStrikethrough } from "micromark-extension-gfm-strikethrough";
import { gfmTable } from "micromark-extension-gfm-table";

/** Block structure. Lists are left out: their items stand in their place. */
export interface Block {
  type: "heading" | "item" | "quote" | "paragraph" | "html" | "code" | "rule";
  line: number;
  column: number;
  endLine: number;
  depth?: number;
  children?: Block[];
}

/** Inline markup, by offsets into a paragraph. */
export interface Span {
  type: "code" | "struck" | "link";
  start: number;
  end: number;
}

const TYPES: Partial<Record<Nodes["type"], Block["type"]>> = {
  heading: "heading",
  listItem: "item",
  blockquote: "quote",
  html: "html",
  code: "code",
  thematicBreak: "rule",
};

export function blocksOf(parent: { children: Nodes[] }): Block[] {
  return parent.children.flatMap((node): Block[] => {
    if (node.type === "list") return blocksOf(node);
    const { start = { line: 1, column: 1 }, end = start } = node.position ?? {};
    const block: Block = {
      type: TYPES[node.type] ?? "paragraph",
      line: start.line,
      column: start.column,
      endLine: end.column === 1 && end.line > start.line ? end.line - 1 : end.line,
    };
    if (node.type === "heading") block.depth = node.depth;
    if (node.type === "listItem" || node.type === "blockquote") {
      block.children = blocksOf(node);
      block.endLine = block.children.at(-1)?.endLine ?? block.line;
    }
    return [block];
  });
}

const INLINE = [
  "attention",
  "autolink",
  "characterReference",
  "codeText",
  "htmlText",
  "labelEnd",
  "labelStartLink",
  "labelStartImage",
];
const BLOCK = [
  "blockQuote",
  "list",
  "codeFenced",
  "codeIndented",
  "definition",
  "headingAtx",
  "htmlFlow",
  "thematicBreak",
];

export function parseBlocks(text: string): Block[] {
  const table = /[|:]/.test(text);
  return blocksOf(
    fromMarkdown(text, {
      extensions: [{ disable: { null: INLINE } }, ...(table ? [gfmTable()] : [])],
      mdastExtensions: table ? [gfmTableFromMarkdown()] : [],
    }),
  );
}

export function parseSpans(paragraph: string): Span[] {
  const struck = paragraph.includes("~~");
  const tree = fromMarkdown(paragraph.replaceAll("\n", " "), {
    extensions: [
      { disable: { null: [...BLOCK, "attention", "characterReference"] } },
      ...(struck ? [gfmStrikethrough({ singleTilde: false })] : []),
    ],
    mdastExtensions: struck ? [gfmStrikethroughFromMarkdown()] : [],
  });
  const spans: Span[] = [];
  const visit = (node: Nodes): void => {
    const range = { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
    if (node.type === "inlineCode") spans.push({ type: "code", ...range });
    if (node.type === "delete") spans.push({ type: "struck", ...range });
    if (node.type === "link" || node.type === "image") spans.push({ type: "link", ...range });
    if ("children" in node) node.children.forEach(visit);
  };
  visit(tree);
  return spans;
}
