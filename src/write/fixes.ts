import { isSuperseded } from "../core/model/fact.ts";
import type { Fix } from "../core/model/finding.ts";
import { archiveFacts } from "./archive.ts";
import type { Draft } from "./draft.ts";
import { markSuperseded, refreshFooters } from "./footers.ts";
import { redirectLinks } from "./redirect.ts";
import { reindex } from "./reindex.ts";
import { followRenames } from "./renames.ts";
import { restoreFacts } from "./restore.ts";

/** What `lint --fix` does. It never touches a log. */
export async function applyFixes(draft: Draft, fixes: Fix[], date: string): Promise<void> {
  const idsOf = (kind: Fix["kind"]): string[] => [
    ...new Set(fixes.filter((fix) => fix.kind === kind).map(({ id }) => id)),
  ];
  // These come first, since they go by positions that the others shift.
  await followRenames(
    draft,
    fixes.flatMap((fix) => (fix.kind === "rename" ? fix.places : [])),
  );
  const departed = new Map(fixes.flatMap((fix) => (fix.kind === "relink" ? [[fix.from, fix.id]] : [])));
  await redirectLinks(
    draft,
    [...departed].map(([file, id]) => ({ ...draft.fact(id), file })),
    ({ id }) => draft.fact(id),
  );
  await markSuperseded(
    draft,
    fixes.filter((fix) => fix.kind === "supersede"),
  );
  await restoreFacts(
    draft,
    idsOf("restore").filter((id) => draft.fact(id).place === "live" || !isSuperseded(draft.fact(id))),
  );
  await archiveFacts(draft, idsOf("archive"), date);
  await reindex(draft, idsOf("reindex"));
  await refreshFooters(
    draft,
    idsOf("refresh").map((id) => draft.fact(id)),
  );
}
