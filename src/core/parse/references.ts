import { ID, normalId } from "../model/id.ts";
import type { Reference } from "../model/layer.ts";
import type { Document } from "./document.ts";
import type { Inline } from "./remark.ts";

/** The targets of a document's links, images and definitions. Those that lead to the web may be left out. */
export function findDestinations(doc: Document): (Inline & { type: "destination" })[] {
  return doc.leaves
    .filter(({ start, end }) => /\](?:\(|:(?! *https?:))(?!https?:)/.test(doc.source.slice(start, end)))
    .flatMap((leaf) => doc.spans(leaf).filter((inline) => inline.type === "destination"));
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
      .map(({ start, url }): Reference => ({ kind: "path", target: url, ...doc.point(start) })),
  ];
}
