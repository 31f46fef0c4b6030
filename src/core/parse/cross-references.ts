import { toString as textOf } from "mdast-util-to-string";
import type { Document } from "./document.ts";
import { parseNodes } from "./remark.ts";

/** Offsets into a text. */
export interface Extent {
  start: number;
  end: number;
}

export interface Url extends Extent {
  /** Without Markdown's escapes and character references, where it is not in HTML. */
  decoded?: string;
  /** It is the value of an HTML attribute, without quotes. */
  isUnquoted?: boolean;
}

/** A link or footnote definition. */
export interface Definition extends Extent {
  /** As written between the brackets, with the `^` of a footnote. */
  label: string;
}

/** A reference link, reference image or footnote mark. Its extent is what names the definition, and may be empty. */
export interface LabelUse extends Extent {
  label: string;
  /** The text between a link's first brackets. */
  text?: string;
}

/** All that ties a piece of Markdown to its file, and so has to be looked at when the piece moves. */
export interface CrossReferences {
  /** The targets of links, images and definitions, and of `href`, `src` and the like in HTML. */
  urls: Url[];
  /** By `labelKey`. Of two with one label, Markdown uses the first. */
  definitions: Map<string, Definition>;
  uses: LabelUse[];
  /** What a `#fragment` can name: headings, and `id` or `name` in HTML. */
  anchors: { name: string; start: number }[];
}

/** Labels match whatever their case and spacing. */
export function labelKey(label: string): string {
  return label.trim().replace(/\s+/g, " ").toLowerCase().toUpperCase();
}

/**
 * Whether a text could hold an anchor, or a link that depends on where it stands.
 * Plain brackets are a link only in a file that has definitions.
 */
export function couldRefer(text: string, hasDefinitions: boolean): boolean {
  return /\]\((?!https?:)|<[a-z][^<>]*=|^[ \t>]*#/im.test(text) || (hasDefinitions && /\](?<!\[[ xX]\])/.test(text));
}

export function readCrossReferences(doc: Document): CrossReferences {
  const found: CrossReferences = { urls: [], definitions: new Map(), uses: [], anchors: [] };
  const { source } = doc;

  for (const node of parseNodes(withoutPlainItems(doc))) {
    const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
    if ("url" in node && node.data?.destination) found.urls.push({ ...node.data.destination, decoded: node.url });
    if (node.type === "definition" || node.type === "footnoteDefinition") {
      const label = /^\[((?:\\.|[^\]])*)/s.exec(source.slice(start, end))?.[1] ?? "";
      if (!found.definitions.has(labelKey(label))) found.definitions.set(labelKey(label), { label, start, end });
    } else if (node.type === "footnoteReference") {
      found.uses.push({ label: source.slice(start + 1, end - 1), start, end });
    } else if (node.type === "linkReference" || node.type === "imageReference") {
      const labelStart = node.referenceType === "shortcut" ? end : source.lastIndexOf("[", end - 1);
      const text = source.slice(source.indexOf("[", start) + 1, labelStart - 1);
      const label = node.referenceType === "full" ? source.slice(labelStart + 1, end - 1) : text;
      found.uses.push({ label, text, start: labelStart, end });
    } else if (node.type === "heading") {
      found.anchors.push({ name: headingSlug(textOf(node, { includeHtml: false })), start });
    } else if (node.type === "html") {
      readAttributes(source.slice(start, end), start, found);
    }
  }
  for (const list of [found.urls, found.uses]) list.sort((a, b) => a.start - b.start);
  return found;
}

/** remark is slow on long lists, so the items that can hold no reference become spaces. Offsets stay as they are. */
function withoutPlainItems(doc: Document): string {
  const hasDefinitions = doc.source.includes("]:");
  let text = "";
  for (const { type, line, endLine } of doc.blocks) {
    const item = doc.source.slice(doc.offset(line), doc.end(endLine));
    if (type === "item" && !couldRefer(item, hasDefinitions))
      text += doc.source.slice(text.length, doc.offset(line)) + item.replace(/[^\n]/g, " ");
  }
  return text + doc.source.slice(text.length);
}

/** The anchor that GitHub and GitLab give a heading. */
function headingSlug(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

const COMMENT_OR_TAG = /<!--.*?(?:-->|$)|<[a-z](?:"[^"]*"|'[^']*'|[^<>"'])*>/gis;
const ATTRIBUTE = /(\s([\w:-]+)\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)/g;
const URL_ATTRIBUTES = ["href", "src", "poster", "cite", "data"];

function readAttributes(html: string, offset: number, found: CrossReferences): void {
  for (const tag of html.matchAll(COMMENT_OR_TAG)) {
    if (tag[0].startsWith("<!--")) continue;
    for (const { 1: lead = "", 2: written = "", 3: quoted = "", index } of tag[0].matchAll(ATTRIBUTE)) {
      const name = written.toLowerCase();
      const isQuoted = /^["']/.test(quoted);
      const value = isQuoted ? quoted.slice(1, -1) : quoted;
      const start = offset + tag.index + index + lead.length + Number(isQuoted);
      if (name === "id" || name === "name") found.anchors.push({ name: value, start });
      if (URL_ATTRIBUTES.includes(name)) found.urls.push({ start, end: start + value.length, isUnquoted: !isQuoted });
      if (name !== "srcset") continue;
      for (const url of value.matchAll(/(?<=^\s*|,\s+|\d[wx],)[^\s,]+/g))
        found.urls.push({ start: start + url.index, end: start + url.index + url[0].length });
    }
  }
}
