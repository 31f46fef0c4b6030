import { groupBy } from "../core/model/lists.ts";
import { unindexEdits } from "./archive-index.ts";
import { carriedText } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { inheritFields, refreshFooters } from "./footers.ts";
import { OPEN_THREADS, type Placement, placementEdits } from "./place.ts";
import { redirectLinks } from "./redirect.ts";
import { familiesOf, removeFacts } from "./removal.ts";

/**
 * Brings archived facts back to the section that they came from. They are written there before they leave the
 * archive, and a fact that is live already is not copied again.
 */
export async function restoreFacts(draft: Draft, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const { graph } = draft;
  const wanted = new Set(ids);
  const copies = graph.archived.filter(({ id }) => wanted.has(id));
  const families = familiesOf(graph, copies);
  const placements = families
    .filter(([fact]) => graph.isMain(fact))
    .map((family): Placement => {
      const [{ id, box, headings = [] }] = family;
      const recorded = / — from (.+)$/.exec(headings.findLast((title) => title.includes(" — from ")) ?? "")?.[1];
      return {
        id,
        sections: [...(recorded ? [recorded] : []), box ? OPEN_THREADS : "Reactivated"],
        isThread: box !== undefined && family.length === 1 && (recorded ?? OPEN_THREADS) === OPEN_THREADS,
        text: (file) => carriedText(draft, family, () => ({ tier: "active" }), file),
      };
    });
  await draft.apply(placementEdits(draft, placements));
  await draft.apply(
    [...groupBy(copies, ({ id }) => id)].flatMap(([id, others]) => inheritFields(draft, draft.fact(id), others)),
  );
  const leaving = families.map(([fact]) => fact);
  await redirectLinks(draft, leaving, ({ id }) => draft.fact(id));
  await draft.apply(unindexEdits(draft, wanted));
  await removeFacts(draft, leaving);
  await refreshFooters(
    draft,
    ids.map((id) => draft.fact(id)),
  );
}
