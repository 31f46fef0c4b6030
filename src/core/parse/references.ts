import { ID, normalId } from "../model/id.ts";
import type { Reference } from "../model/layer.ts";
import { matches } from "../model/patterns.ts";
import type { Document } from "./document.ts";
import { plainPunctuation } from "./punctuation.ts";
import type { Inline } from "./remark.ts";

const WIKI_LINK = new RegExp(`\\[\\[(?:[\\w-]+/)*(${ID})(?:\\\\?[|#][^[\\]\\n]*)?\\]\\]`, "g");

/** The targets of a document's links, images and definitions. Those that lead to the web may be left out. */
export function findDestinations(doc: Document): (Inline & { type: "destination" })[] {
  return doc.leaves
    .filter(({ start, end }) => /\](?:\(|:(?! *https?:))(?!https?:)/.test(doc.source.slice(start, end)))
    .flatMap((leaf) => doc.spans(leaf).filter((inline) => inline.type === "destination"));
}

export function readReferences(doc: Document): Reference[] {
  const wiki = /\[\\?\[/.test(doc.source) ? matches(WIKI_LINK, plainPunctuation(doc.source)) : [];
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
  ].sort((a, b) => a.line - b.line);
}
