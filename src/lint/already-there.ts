import type { Diagnosis } from "../core/model/finding.ts";
import { groupBy } from "../core/model/lists.ts";

/** What is known of an earlier finding. A baseline has only its identity. */
export type Earlier = Pick<Diagnosis, "identity"> & Partial<Diagnosis>;

/** From the closest likeness to the loosest, so that of two findings with one identity the new one is left over. */
const LIKENESSES: ((finding: Earlier) => string)[] = [
  ({ identity, file, line, quote }) => `${identity}\0${file}\0${quote ?? line}`,
  ({ identity, file }) => `${identity}\0${file}`,
  ({ identity }) => identity,
];

/** Those of `findings` that were there before, compared as a multiset: a second one with the same identity is new. */
export function alreadyThere<Found extends Earlier>(findings: Found[], before: Earlier[]): Set<Found> {
  const old = new Set<Found>();
  let unmatched = before;
  for (const likeness of LIKENESSES) {
    const groups = groupBy(unmatched, likeness);
    for (const finding of findings) if (!old.has(finding) && groups.get(likeness(finding))?.pop()) old.add(finding);
    unmatched = [...groups.values()].flat();
  }
  return old;
}
