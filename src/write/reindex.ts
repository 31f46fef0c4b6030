import { posix } from "node:path";
import { sameText } from "../core/model/link-target.ts";
import { groupBy } from "../core/model/lists.ts";
import { indexEdits, unindexEdits } from "./archive-index.ts";
import type { Draft } from "./draft.ts";
import { removal } from "./removal.ts";

/** Makes the index agree with the archive about these ids, and drops a second copy of the same text. */
export async function reindex(draft: Draft, ids: string[]): Promise<void> {
  const wanted = new Set(ids);
  const copies = groupBy(
    draft.graph.archived.filter(({ id }) => wanted.has(id)),
    ({ id }) => id,
  );
  const firsts = [...copies.values()].flatMap(([first]) => first ?? []);
  const repeats = [...copies.values()].flatMap(([first, ...others]) =>
    others.filter((other) => first && sameText(first, other) && other.nestedIn === undefined),
  );
  await draft.apply([...unindexEdits(draft, new Set(ids.filter((id) => !copies.has(id)))), ...removal(draft, repeats)]);
  const indexed = new Set(draft.graph.layer.index.map(({ id }) => id));
  await draft.apply(
    indexEdits(
      draft,
      firsts.filter(({ id }) => !indexed.has(id)).map((fact) => ({ fact, file: posix.basename(fact.file) })),
    ),
  );
}
