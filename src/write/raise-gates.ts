import type { Draft } from "./draft.ts";
import { newFooter } from "./footers.ts";
import type { PlannedGate } from "./gates.ts";
import { annotate, OPEN_THREADS, placementEdits } from "./place.ts";

/** `origin` is the log that declares the new gates, if there is one. */
export async function raiseGates(draft: Draft, gates: PlannedGate[], date: string, origin?: string): Promise<void> {
  // Open gates are extended first: one without an id is known by its line, which a new gate could shift.
  await draft.apply(
    gates.filter(({ extended }) => extended).map(({ id, text }) => annotate(draft, draft.fact(id), text)),
  );
  const placements = gates
    .filter(({ extended }) => !extended)
    .map(({ id, text }) => ({
      id,
      sections: [OPEN_THREADS],
      isThread: true,
      text: () => `- [ ] ${text}\n  ${newFooter(id, date, "working", origin)}`,
    }));
  await draft.apply(placementEdits(draft, placements));
}
