import { readCodeTags } from "../core/code/tags.ts";
import { isDue } from "../core/graph/due.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { WriteOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, hasId, isPinned, isSuperseded } from "../core/model/fact.ts";
import { plural } from "../core/model/words.ts";
import { findSensitive } from "../core/secrets/scan.ts";
import { inspectLayer } from "../lint/lint.ts";
import type { GraphNode } from "../trace/model.ts";
import { factNode, implementations, tagNode } from "../trace/view.ts";
import { addFact } from "./add.ts";
import { archiveFacts } from "./archive.ts";
import { closeThread } from "./close.ts";
import { edit, refuseSecrets } from "./edit.ts";
import { applyFixes } from "./fixes.ts";
import { keepLastVision } from "./last-vision.ts";
import { loadHead } from "./log.ts";
import { logRestoring } from "./log-entries.ts";
import type { Closing, EditResult, NewFact, Supersession } from "./requests.ts";
import { supersedeFact } from "./supersede.ts";

/** Adds a fact in the right place, with a correct footer. */
export async function add(request: NewFact & WriteOptions): Promise<EditResult & { id: string }> {
  await refuseSecrets(request.text, request.verify, request.id, ...(request.serves ?? []));
  const { masked } = await findSensitive(request.text);
  return edit(request, "adds", async ({ draft, date }) => ({ id: await addFact(draft, request, masked, date) }));
}

/** Ticks a thread. */
export async function close(request: Closing & WriteOptions): Promise<EditResult & { id: string }> {
  await refuseSecrets(request.note);
  return edit(request, "adds", async ({ draft, date }) => ({ id: await closeThread(draft, request, date) }));
}

export interface SupersedeResult extends EditResult {
  id: string;
  by: string | null;
  /** All that is current below the old fact, tagged source files included. */
  affected: GraphNode[];
  retargeted: string[];
  /** What the old fact served, and its successor does not. */
  unserved: string[];
  gate: string | null;
}

/** Marks a fact as no longer true, and follows the ripple down. */
export function supersede(request: Supersession & WriteOptions): Promise<SupersedeResult> {
  return edit(request, "adds", async ({ draft, layer, date }) => {
    if (!draft.graph.get(request.id) && request.by !== undefined && request.by === draft.graph.vision?.id) {
      await keepLastVision(draft, request.id, await loadHead(layer.root, request), date);
    }
    const { graph } = draft;
    const old = draft.fact(request.id);
    const { affected, retargeted, unserved, gate } = await supersedeFact(draft, request, date);
    const tags = implementations(graph, await readCodeTags(layer)).filter(
      ({ fact }) => fact === old || affected.includes(fact),
    );
    return {
      id: old.id,
      by: request.by === undefined ? null : draft.fact(request.by).id,
      affected: [...affected.map((fact) => factNode(graph, fact)), ...tags.map(({ tag }) => tagNode(tag))],
      retargeted,
      unserved,
      gate: gate ?? null,
    };
  });
}

/** Moves facts to the archive, or back: all of them or none. */
export function archive(
  request: { ids: string[]; restore?: boolean } & WriteOptions,
): Promise<EditResult & { ids: string[] }> {
  return edit(request, "moves", async ({ draft, layer: { graph }, now, date }) => {
    const facts = [...new Set(request.ids.map((id) => draft.fact(id)))];
    for (const fact of facts) {
      if (fact.place === "beside" || !hasId(fact))
        throw refusal(`${fact.id} is not a live or archived fact with an id.`);
      if (request.restore && isSuperseded(fact))
        throw refusal(`${fact.id} is superseded, which is final. Add what is true now as a new fact.`);
      if (!request.restore && fact.place === "live") requireDue(graph, fact);
    }
    const inArchive = new Set(graph.archived.map(({ id }) => id));
    const moving = facts.filter(({ id, place }) => (request.restore ? inArchive.has(id) : place === "live"));
    const ids = moving.map(({ id }) => id);
    if (!request.restore) await archiveFacts(draft, ids, date);
    else if (ids.length > 0) await logRestoring(draft, moving, now);
    return { ids };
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

/** Applies the safe fixes of the findings that a lint would report. */
export function fix(options: WriteOptions & { rules?: string[] }): Promise<EditResult & { fixed: number }> {
  return edit(options, "moves", async ({ draft, layer, date }) => {
    let fixed = 0;
    // One repair can show the need for another: a fact that comes back may hold an older one, and change its tier.
    for (let round = 0; round < 3; round++) {
      const { findings } = await inspectLayer({ ...layer, graph: draft.graph }, options.rules);
      const fixes = findings.flatMap(({ fix }) => fix ?? []);
      const before = draft.graph;
      await applyFixes(draft, fixes, date);
      if (draft.graph === before) break;
      fixed += fixes.length;
    }
    return { fixed };
  });
}
