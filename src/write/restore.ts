import { refusal } from "../core/model/errors.ts";
import { sameText } from "../core/model/link-target.ts";
import { unindexEdits } from "./archive-index.ts";
import { carriedText } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { refresh } from "./footers.ts";
import { OPEN_THREADS, type Placement, place } from "./place.ts";
import { blocksOf, removal } from "./removal.ts";

/** Brings archived facts back to the section that they came from. The destination is written first, and only once. */
export async function restoreFacts(draft: Draft, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const { graph } = draft;
  const wanted = new Set(ids);
  const copies = graph.archived.filter(({ id }) => wanted.has(id));
  for (const copy of copies) {
    if (!sameText(copy, draft.fact(copy.id)))
      throw refusal(`There are two different texts of ${copy.id}. Merge them by hand.`);
  }
  const blocks = blocksOf(graph, copies);
  const placements = blocks
    .filter(([fact]) => graph.get(fact.id) === fact)
    .map((block): Placement => {
      const [{ id, box, headings = [] }] = block;
      const recorded = / — from (.+)$/.exec(headings.at(-1) ?? "")?.[1];
      return {
        id,
        sections: [...(recorded ? [recorded] : []), box ? OPEN_THREADS : "Reactivated"],
        isThread: box !== undefined && block.length === 1 && (recorded ?? OPEN_THREADS) === OPEN_THREADS,
        text: (file) => carriedText(draft, block, () => ({ tier: "active" }), file),
      };
    });
  await draft.apply([
    ...place(draft, placements),
    ...unindexEdits(draft, wanted),
    ...removal(
      draft,
      blocks.map(([fact]) => fact),
    ),
  ]);
  await refresh(
    draft,
    ids.map((id) => draft.fact(id)),
  );
}
