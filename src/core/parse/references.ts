import { ID, normalId } from "../model/id.ts";
import type { Reference } from "../model/layer.ts";
import { matchAt } from "../model/patterns.ts";
import type { Document } from "./document.ts";

/** The destination of a Markdown link, image or definition, as written. */
export interface Destination {
  start: number;
  end: number;
}

const DEFINITION = /([ \t]*\[[^\]^\n][^\]\n]*\]:[ \t]*)(?:<([^<>\n]+)>|(\S+))(?=[ \t]*(?:["'(].*)?(?:\n|$))/y;
const DESTINATION = /(\]\(\s*)(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))+))/y;

export function findDestinations(doc: Document): Destination[] {
  return doc.leaves.flatMap((leaf): Destination[] => {
    const source = doc.source.slice(leaf.start, leaf.end);
    const definition = leaf.block.type === "paragraph" && matchAt(DEFINITION, source, 0);
    if (definition) return [rangeOf(leaf.start, definition[1], definition[2], definition[3])];
    // Links to the web are neither checked nor adjusted, so they are not worth parsing for.
    if (!/\]\((?!https?:)/.test(source)) return [];
    return doc.spans(leaf).flatMap(({ type, start, end }) => {
      const at = doc.source.lastIndexOf("](", end - 1);
      const match = type === "link" && at >= start && matchAt(DESTINATION, doc.source, at);
      return match ? [rangeOf(at, match[1], match[2], match[3])] : [];
    });
  });
}

function rangeOf(at: number, lead = "", bracketed: string | undefined, bare = ""): Destination {
  const start = at + lead.length + (bracketed === undefined ? 0 : 1);
  return { start, end: start + (bracketed ?? bare).length };
}

export function readReferences(doc: Document): Reference[] {
  const wiki = doc.source.includes("[[")
    ? [...doc.source.matchAll(new RegExp(`\\[\\[(?:\\w+/){0,3}(${ID})(?:[|#][^\\]\\n]{0,200})?\\]\\]`, "g"))]
    : [];
  return [
    ...wiki
      .filter(({ index }) => !doc.isInside(index, "code", "struck"))
      .map(
        ({ 0: whole, 1: id = "", index }): Reference => ({
          kind: "wiki",
          target: normalId(id),
          ...doc.point(index + whole.indexOf(id)),
        }),
      ),
    ...findDestinations(doc)
      .filter(({ start }) => !doc.isInside(start, "struck"))
      .map(
        ({ start, end }): Reference => ({ kind: "path", target: doc.source.slice(start, end), ...doc.point(start) }),
      ),
  ];
}
