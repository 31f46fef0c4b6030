import { logsReadComment, unlisted } from "../core/graph/reviewed.ts";
import { isSuperseded } from "../core/model/fact.ts";
import { stampText } from "../core/model/log.ts";
import { archiveFacts } from "../write/archive.ts";
import type { Draft } from "../write/draft.ts";
import { markSuperseded, refreshFooters } from "../write/footers.ts";
import { logEdit } from "../write/log-text.ts";
import { setState } from "../write/place.ts";
import { raiseGates } from "../write/raise-gates.ts";
import { reindex } from "../write/reindex.ts";
import { restoreFacts } from "../write/restore.ts";
import type { ReviewPlan } from "./plan.ts";

/** The log comes first and the stamp last, so that the next run can tell a review that was cut short. */
export async function carryOut(draft: Draft, plan: ReviewPlan): Promise<void> {
  const { action, through, date, gates } = plan;
  if (action === "nothing" || !through) return;
  if (action === "review") {
    const references = {
      Created: gates.filter(({ extended }) => !extended).map(({ id }) => id),
      Reactivated: plan.reactivated,
    };
    const summary = "Reviewed the memory with `memlint review --apply`.";
    const { layer, misdated } = draft.graph;
    const read = logsReadComment(unlisted(layer.logs).filter((log) => !misdated.includes(log)));
    await draft.apply([logEdit({ name: through, summary, section: `${reviewBlock(plan)}\n\n${read}`, references })]);
  }
  await raiseGates(draft, gates, date, through);
  await markSuperseded(draft, plan.superseded);
  await restoreFacts(draft, [...plan.reactivated, ...plan.leftovers]);
  await archiveFacts(
    draft,
    plan.archived.map(({ id }) => id),
    date,
  );
  await reindex(draft, plan.reindexed);
  await refreshFooters(draft, draft.graph.live, true);
  const stamp = stampText(through);
  await draft.apply(
    setState(draft, { last_review: stamp, ...(plan.checksInvariants && { last_invariant_check: stamp }) }),
  );
}

/** Ids stand here, not under Memory References, where they would count as uses. */
function reviewBlock({
  through,
  date,
  reactivated,
  superseded,
  archived,
  tierChanges,
  gates,
  checksInvariants,
}: ReviewPlan): string {
  const counted = (items: string[]): string => (items.length === 0 ? "0" : `${items.length} (${items.join(", ")})`);
  const moved = (threads: boolean): string[] =>
    archived
      .filter(({ box }) => (box !== undefined) === threads)
      .map((fact) => fact.id + (isSuperseded(fact) ? ": superseded" : ""));
  const gateOf = (kind: string): string | undefined => gates.find((gate) => gate.kind === kind)?.id;
  const lines = {
    Reactivated: counted(reactivated),
    Superseded: counted(superseded.map(({ id, by }) => (by ? `${id} → ${by}` : id))),
    Archived: counted(moved(false)),
    "Swept threads": counted(moved(true)),
    // The edit is refused, and this log never written, unless the check passes.
    "Archive-verify": "pass (every id is still in the layer, with its text)",
    "Tier changes": counted(tierChanges.map(({ id, from, to }) => `${id}: ${from} → ${to}`)),
    Invariants: checksInvariants ? `due${gateOf("invariants") ? ` (${gateOf("invariants")})` : ""}` : "not due",
    "Stalled threads": gateOf("stalled") ? `listed in ${gateOf("stalled")}` : "none new",
    "Promoted core": "0",
  };
  return `## Memory Review (${date}, through ${through})\n\n${Object.entries(lines)
    .map(([label, text]) => `- ${label}: ${text}`)
    .join("\n")}`;
}
