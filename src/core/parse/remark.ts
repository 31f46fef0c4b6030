import type { Nodes, Root } from "mdast";
import type { Handle } from "mdast-util-from-markdown";
import { toString as textOfNode } from "mdast-util-to-string";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";

/** Block structure. Lists are left out: their items stand in their place. */
export interface Block {
  type: "heading" | "item" | "quote" | "footnote" | "table" | "row" | "paragraph" | "html" | "code" | "rule";
  line: number;
  column: number;
  endLine: number;
  depth?: number;
  children?: Block[];
}

/** Inline markup, by offsets. A `destination` is the target of a link, image or definition, inside any angle brackets. */
export type Inline = { start: number; end: number } & (
  | { type: "code" | "struck" | "link" | "cell" }
  | { type: "destination" /** With escapes and character references decoded. */; url: string }
);

declare module "mdast" {
  interface Data {
    destination?: { start: number; end: number };
  }
}

/** The tree has a link's `url`, but not where it was written, which a finding and a move both need. */
const noteDestination: Handle = function ({ start, end }) {
  const bracket = this.sliceSerialize({ start, end }).startsWith("<") ? 1 : 0;
  (this.stack.at(-1) as Nodes).data = { destination: { start: start.offset + bracket, end: end.offset - bracket } };
};

// memlint reads checkboxes itself, since people use more marks than GFM's two. Bare web addresses mean nothing to it.
const UNUSED = ["tasklistCheck", "wwwAutolink", "protocolAutolink", "emailAutolink"];

const processor = unified()
  .data("micromarkExtensions", [{ disable: { null: UNUSED } }])
  .data("fromMarkdownExtensions", [
    { enter: { resourceDestination: noteDestination, definitionDestination: noteDestination } },
  ])
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false })
  .freeze();

// GFM also looks for bare web addresses in each finished tree.
for (const extension of processor.data("fromMarkdownExtensions")?.flat() ?? []) extension.transforms = [];

const BLOCK_TYPES: Partial<Record<Nodes["type"], Block["type"]>> = {
  heading: "heading",
  listItem: "item",
  blockquote: "quote",
  footnoteDefinition: "footnote",
  table: "table",
  tableRow: "row",
  html: "html",
  code: "code",
  thematicBreak: "rule",
};
const CONTAINERS: Block["type"][] = ["item", "quote", "footnote", "table"];

export function blocksOfTree(parent: { children: Nodes[] }): Block[] {
  return parent.children.flatMap((node): Block[] => {
    if (node.type === "list") return blocksOfTree(node);
    const { start = { line: 1, column: 1 }, end = start } = node.position ?? {};
    const block: Block = {
      type: BLOCK_TYPES[node.type] ?? "paragraph",
      line: start.line,
      column: start.column,
      endLine: end.column === 1 && end.line > start.line ? end.line - 1 : end.line,
    };
    if (node.type === "heading") block.depth = node.depth;
    if (CONTAINERS.includes(block.type) && "children" in node) {
      block.children = blocksOfTree(node);
      if (node.type !== "table") block.endLine = block.children.at(-1)?.endLine ?? block.line;
    }
    return [block];
  });
}

export function parseBlocks(text: string): Block[] {
  return blocksOfTree(processor.parse(text));
}

const INLINE_TYPES: Partial<Record<Nodes["type"], Exclude<Inline["type"], "destination">>> = {
  inlineCode: "code",
  delete: "struck",
  link: "link",
  image: "link",
  tableCell: "cell",
};

/** The inline markup of a text, in the order in which it opens. */
export function parseInlines(text: string): Inline[] {
  return nodesOf(processor.parse(text)).flatMap((node) => {
    const type = INLINE_TYPES[node.type];
    const { position, data } = node;
    const inlines: Inline[] = [];
    if (type && position) inlines.push({ type, start: position.start.offset ?? 0, end: position.end.offset ?? 0 });
    if ("url" in node && data?.destination) inlines.push({ type: "destination", url: node.url, ...data.destination });
    return inlines;
  });
}

/** What a reader sees. Comments are dropped, but tags stay, since `<id>` in prose is nearly always a placeholder. */
export function parseWords(text: string): string {
  const tree: Root = processor.parse(text);
  for (const node of nodesOf(tree)) if (node.type === "html" && node.value.startsWith("<!--")) node.value = "";
  return textOfNode(tree);
}

/** Every node of a text's tree, outermost first. */
export function parseNodes(text: string): Nodes[] {
  return nodesOf(processor.parse(text));
}

function nodesOf(node: Nodes): Nodes[] {
  return "children" in node ? [node, ...node.children.flatMap(nodesOf)] : [node];
}
