import { heldByTags, withHolds } from "../core/code/holds.ts";
import { readCodeTags } from "../core/code/tags.ts";
import { isDue } from "../core/graph/due.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { WriteOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, hasId, isPinned, isSuperseded } from "../core/model/fact.ts";
import { plural } from "../core/model/words.ts";
import { archiveFacts } from "./archive.ts";
import type { Archiving } from "./commands/archive.ts";
import { editLayer } from "./edit.ts";
import { logRestoring } from "./log-entries.ts";
import type { EditResult } from "./result.ts";

/** Moves facts to the archive, or back: all of them or none. */
export function archive(request: Archiving & WriteOptions): Promise<EditResult & { ids: string[] }> {
  return editLayer(request, "moves", async ({ draft, layer, now, date }) => {
    const unknown = request.ids.filter((id) => !draft.graph.named(id));
    const recovered =
      unknown.length > 0 ? await (await import("./merge/recover.ts")).recoverDeleted(draft, layer, unknown) : [];
    const graph = withHolds(draft.graph, heldByTags(layer.source, draft.graph, await readCodeTags(layer)));
    const facts = [...new Set(request.ids.map((id) => draft.fact(id)))];
    for (const fact of facts) {
      if (fact.place === "beside" || !hasId(fact))
        throw refusal(`${fact.id} is not a live or archived fact with an id.`);
      if (request.restore && isSuperseded(fact) && !(fact.place === "live" && recovered.includes(fact.id)))
        throw refusal(`${fact.id} is superseded, which is final. Add what is true now as a new fact.`);
      if (!request.restore && fact.place === "live") requireDue(graph, fact);
    }
    const inArchive = new Set(graph.archived.map(({ id }) => id));
    const moving = facts.filter(({ id, place }) => (request.restore ? inArchive.has(id) : place === "live"));
    const ids = moving.map(({ id }) => id);
    if (!request.restore) await archiveFacts(draft, ids, date);
    else if (ids.length > 0) await logRestoring(draft, moving, now);
    return { ids: [...new Set([...recovered, ...ids])] };
  });
}

function requireDue(graph: Graph, fact: Fact): void {
  if (isDue(graph, fact)) return;
  const { heldBy, age } = graph.standing(fact);
  const reason = isPinned(fact)
    ? "is pinned (core, an invariant or an open thread)"
    : heldBy
      ? `is held by ${heldBy}`
      : `has not faded: its age is ${age === undefined ? "unknown" : plural(age, "log")}, and archive_window is ${graph.policy.archive_window}`;
  throw refusal(
    `${fact.id} ${reason}. If it is no longer true, run \`memlint supersede ${fact.id}\`. Nothing was written.`,
  );
}
