import { posix } from "node:path";
import { planMoves } from "../core/graph/moves.ts";
import type { Fact } from "../core/model/fact.ts";
import { groupBy } from "../core/model/lists.ts";
import { indexEdits, unindexEdits } from "./archive-index.ts";
import type { Draft } from "./draft.ts";
import { inheritFields } from "./footers.ts";
import { mergeStrayFooters } from "./merge/stray-footers.ts";
import { redirectLinks } from "./redirect.ts";
import { removeFacts } from "./removal.ts";

/** Makes the index agree with the archive about these ids, and merges copies that say the same into the first. */
export async function reindex(draft: Draft, ids: string[]): Promise<void> {
  const wanted = new Set(ids);
  if (ids.length > 0) await mergeStrayFooters(draft, wanted);
  const copies = groupBy(
    draft.graph.archived.filter(({ id }) => wanted.has(id)),
    ({ id }) => id,
  );
  const firsts = [...copies.values()].flatMap(([first]) => first ?? []);
  const { stuck } = planMoves(
    draft.graph,
    [...copies.values()].flatMap((group) => group.slice(1)),
  );
  const repeated = [...copies.values()].filter(
    (group) => group.length > 1 && !group.some((copy) => stuck.has(copy) || copy.nestedIn),
  );
  await draft.apply(repeated.flatMap(([first, ...others]) => (first ? inheritFields(draft, first, others) : [])));
  // Found anew after each step, since an anchor for the first copy can move the lines of the others.
  const merged = new Set(repeated.flat().map(({ id }) => id));
  const groups = (): Map<string, Fact[]> =>
    groupBy(
      draft.graph.archived.filter(({ id }) => merged.has(id)),
      ({ id }) => id,
    );
  const repeats = (): Fact[] => [...groups().values()].flatMap((group) => group.slice(1));
  const kept = groups();
  await redirectLinks(draft, repeats(), ({ id }) => kept.get(id)?.[0]);
  await removeFacts(draft, repeats());

  await draft.apply(unindexEdits(draft, new Set(ids.filter((id) => !copies.has(id)))));
  const indexed = new Set(draft.graph.layer.index.map(({ id }) => id));
  await draft.apply(
    indexEdits(
      draft,
      firsts.filter(({ id }) => !indexed.has(id)).map((fact) => ({ fact, file: posix.basename(fact.file) })),
    ),
  );
}
