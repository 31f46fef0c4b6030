import { droppedGuards } from "../core/code/dropped-guards.ts";
import type { Draft } from "./draft.ts";
import { newFooter } from "./footers.ts";
import { guardGate, type PlannedGate } from "./gates.ts";
import { annotate, OPEN_THREADS, placementEdits } from "./place.ts";
import type { EditResult } from "./result.ts";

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

/** Raises a gate for each invariant or claim that the draft has retired or narrowed. */
export async function gateDroppedGuards(draft: Draft, date: string): Promise<Pick<EditResult, "droppedGuards">> {
  if (draft.graph === draft.original) return {};
  const dropped = droppedGuards(draft.original, draft.graph, draft.source).map((guard) => ({
    what: guard.what,
    gate: guardGate(draft.graph, guard),
  }));
  if (dropped.length === 0) return {};
  await raiseGates(
    draft,
    dropped.map(({ gate }) => gate),
    date,
  );
  return { droppedGuards: dropped.map(({ what, gate }) => ({ what, gate: gate.id })) };
}
