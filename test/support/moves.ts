import { posix } from "node:path";
import { toString as textOf } from "mdast-util-to-string";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { CONTINUITY, layer, logs, NO_RITUALS } from "./layer.ts";

export const now = new Date("2026-08-01T10:00:00Z");
export const QUARTER = "memory/archive/2026-Q3.md";

/** A layer with enough logs for every unpinned fact to have faded. */
export const faded = (continuity, others = {}) =>
  layer({ ...NO_RITUALS, ...logs(25), [CONTINUITY]: continuity, ...others });

/** Made-up personal data, which memlint masks. Names of one length give the same mask. */
export const mailbox = (name) => [name, "gmail.com"].join("@");

function nodesOf(node) {
  return [node, ...(node.children ?? []).flatMap(nodesOf)];
}

/** Each link, image and footnote mark of a file as "text → where it leads", by remark alone. */
export function linksOf(folder, file) {
  const nodes = nodesOf(unified().use(remarkParse).use(remarkGfm).parse(folder.read(file)));
  const defined = (type, { identifier }) => nodes.find((node) => node.type === type && node.identifier === identifier);
  const resolved = (url) => {
    if (/^\w+:/.test(url)) return url;
    return url.startsWith("#") ? file + url : posix.join(posix.dirname(file), url);
  };
  return nodes.flatMap((node) => {
    if (node.type === "link" || node.type === "image") return `${textOf(node)} → ${resolved(node.url)}`;
    if (node.type === "linkReference" || node.type === "imageReference")
      return `${textOf(node)} → ${resolved(defined("definition", node).url)}`;
    if (node.type === "footnoteReference")
      return `note → ${defined("footnoteDefinition", node)
        .children.map((part) => textOf(part))
        .join(" ")}`;
    if (node.type !== "html" || node.value.startsWith("<!--")) return [];
    return [...node.value.matchAll(/(href|src)=["']?([^"'\s>]+)/gi)].map(
      ([, name, url]) => `${name} → ${resolved(url)}`,
    );
  });
}
