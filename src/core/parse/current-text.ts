import { type Fact, isCurrent } from "../model/fact.ts";
import type { Document, Leaf } from "./document.ts";

/** The leaves that speak of the present: all but those of closed threads and superseded facts. */
export function currentLeaves(doc: Document, facts: Fact[] = []): Leaf[] {
  const past = new Set<number>();
  // A fact inside another comes after it, and has the last word on its own lines.
  for (const fact of facts) {
    for (let line = fact.line; line <= fact.endLine; line++) {
      if (isCurrent(fact)) past.delete(line);
      else past.add(line);
    }
  }
  return doc.leaves.filter(({ block }) => !past.has(block.line));
}
