import type { Problem, StateEntry } from "../model/layer.ts";
import { clipped, oneLine } from "../model/words.ts";
import { type Document, headingText, sourceOf } from "./document.ts";

const STAMPS = ["last_review", "last_invariant_check"];

/** The list items of the form `- key: value` under Project State, with or without emphasis. */
export function readState(doc: Document): StateEntry[] {
  let isInState = false;
  return doc.leaves.flatMap(({ block, parents }): StateEntry[] => {
    if (parents.length === 0 && block.depth) isInState = /project state/i.test(headingText(doc, block));
    const [item] = parents;
    if (!isInState || item?.type !== "item" || item.children?.[0] !== block || block.type === "code") return [];
    const source = sourceOf(doc, block);
    const [, written, shown = ""] = /^([A-Za-z][\w-]*(?: \w+){0,3}) ?[:：=] ?(.*)$/.exec(doc.words(source)) ?? [];
    if (!written) return [];
    const key = written.toLowerCase().replace(/[ -]/g, "_");
    // Other values are only shown, but a stamp may name its log at the end of a long note.
    const isLongStamp = STAMPS.includes(key) && shown.length > 400;
    const value = isLongStamp ? oneLine(source.replace(/^[^:：=]*.[*_]*|[`*]/g, "")) : clipped(shown, 400);
    return [{ key, value, line: block.line, column: block.column }];
  });
}

export function readManifest(source: string): Problem[] {
  if (/^[ \t]*[-*+][ \t]+[*_]{0,2}version[*_]{0,2}[:：][*_]{0,2}[ \t]*`?v?\d+\.\d+\.\d+/im.test(source)) return [];
  const message = "This manifest names no version. Restore its line `- **version:** X.Y.Z`, or delete the file.";
  return [{ kind: "manifest", line: 1, column: 1, message }];
}
