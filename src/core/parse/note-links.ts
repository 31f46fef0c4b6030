import type { Reference } from "../model/layer.ts";
import { matches } from "../model/patterns.ts";
import type { Document } from "./document.ts";
import { isExample } from "./examples.ts";
import { readReferences } from "./references.ts";

/** `@docs/style.md` makes an agent read that file. `@scope/package` and `@someone` do not. */
const IMPORT = /(?<![^\s(])@((?:[\p{L}\p{N}_.-]+\/)+[\p{L}\p{N}_.-]*\.[a-z]\w*|[\p{L}\p{N}_.-]+\.mdc?)(?![\w/-])/gu;

/** Notes teach formats, with links such as `[title](url)` that are not meant to lead anywhere. */
const PLACEHOLDER = /^(?:mdc:)?[^./]*$|[{<*$…]|\.\.\.|(?:^|[/:])path\/to\//;

/** The links and imports of a note that lead to files. Cursor writes its links as `mdc:PATH`. */
export function readNoteLinks(doc: Document): Reference[] {
  const imports = matches(IMPORT, doc.source)
    .filter(({ index }) => !["html", undefined].includes(doc.leafAt(index)?.block.type))
    .filter(({ index }) => !doc.isInside(index, "code", "struck"))
    .map(({ 1: target = "", index }): Reference => ({ kind: "path", target, ...doc.point(index + 1) }));
  return [...readReferences(doc), ...imports]
    .filter(({ kind, target }) => kind === "path" && !PLACEHOLDER.test(target))
    .map((link) => (isExample(doc.line(link.line), link.column - 1) ? { ...link, isExample: true } : link));
}
