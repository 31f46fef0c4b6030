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

/** Raises a gate for each invariant or claim that the draft has retired, narrowed or put in doubt. */
export async function gateDroppedGuards(draft: Draft, date: string): Promise<Pick<EditResult, "droppedGuards">> {
  if (draft.graph === draft.original) return {};
  const raised = [];
  for (const guard of [...draft.doubted, ...droppedGuards(draft.original, draft.graph, draft.source)]) {
    const gate = guardGate(draft.graph, guard);
    await raiseGates(draft, [gate], date);
    raised.push({ what: guard.what, gate: gate.id });
  }
  return raised.length > 0 ? { droppedGuards: raised } : {};
}
