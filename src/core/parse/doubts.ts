import type { Fact } from "../model/fact.ts";
import { countLeading } from "../model/lists.ts";
import { type Document, sourceOf } from "./document.ts";
import type { Owner } from "./owners.ts";
import type { Block } from "./remark.ts";

/** The top-level blocks next to a fact. `above` is left out where it has a footer of its own. */
interface Neighbours {
  above: Block | undefined;
  below: Block | undefined;
}

const COMMENT = /<!--.*?(?:-->|$)/gs;

/** Why the lines of a fact may hold more than that fact, or only part of it. Such a fact is read, but never moved. */
export function doubtAbout(doc: Document, fact: Owner, { above, below }: Neighbours): Fact["owner"] | undefined {
  const { block, footer, endLine } = fact;
  if (!footer) return undefined;
  const upTo = (last: number): number => countLeading(doc.leaves, (leaf) => leaf.block.line <= last);
  const leaves = doc.leaves.slice(upTo(block.line - 1), upTo(endLine)).map((leaf) => leaf.block);
  if (block.type === "table" || footer.leaf.block.type === "row") return "table";

  const html = leaves
    .filter(({ type }) => type === "html")
    .map((leaf) => sourceOf(doc, leaf).replace(COMMENT, ""))
    .join("\n");
  if (block.type === "html" ? html.trim() !== "" : hasUnpairedTag(html) || OPEN_BOX.test(html)) return "html";

  const { line } = doc.point(footer.start);
  const isUnindented = line > block.endLine;
  if (block.type === "item" && isUnindented && above?.type === "item") return "list";
  if (block.type === "quote" && block.children?.some(({ type }) => type === "item")) return "list";
  // The only footer of an item belongs to all of it, but this one stands on a sub-bullet that others follow.
  const bullet = footer.leaf.parents.findLast(({ type }) => type === "item");
  if (bullet && bullet !== block && bullet.endLine < block.endLine) return "list";

  const touchesNext = below?.type === block.type && below.line === endLine + 1;
  if (isUnindented && doc.line(line - 1).trim() === "" && touchesNext) return "unclear";
  // What follows an unindented footer, such as a tool's `<!-- end -->` marker, is no part of the fact above.
  const after = isUnindented ? doc.source.slice(footer.end, doc.end(endLine)) : "";
  const isForeign = after.replace(/<!--\s*(?:memlint-disable|lint:allow).*?-->/gs, "").trim() !== "";
  return isForeign || block.type === "code" || block.type === "footnote" ? "unclear" : undefined;
}

/** Inside HTML, Markdown takes a checkbox for plain text. */
const OPEN_BOX = /^[\s>]*(?:[-*+]|\d+[.)])\s+\\?\[[^xX\]]?\\?\]/m;

const CONTAINERS = ["details", "summary", "div", "section", "table", "ul", "ol", "blockquote", "pre"];

function hasUnpairedTag(html: string): boolean {
  const count = (opening: string): number => html.match(new RegExp(`${opening}(?![\\w-])`, "gi"))?.length ?? 0;
  return html.includes("<") && CONTAINERS.some((name) => count(`<${name}`) !== count(`</${name}`));
}
