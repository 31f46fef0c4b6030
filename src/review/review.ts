import { onCurrentCode } from "../core/code/current.ts";
import { namingsOf } from "../core/code/names/namers.ts";
import { readCodeTags } from "../core/code/tags.ts";
import { factAt, type Graph } from "../core/graph/graph.ts";
import { pathsTouchedSince } from "../core/host/history.ts";
import { type OpenLayer, openLayer } from "../core/load/open-layer.ts";
import type { LayerOptions, WriteOptions } from "../core/load/options.ts";
import { type Fact, isPinned, isSuperseded } from "../core/model/fact.ts";
import { stateEntry } from "../core/model/layer.ts";
import { isMemoryPath, SMOKE_TEST } from "../core/model/layout.ts";
import { groupBy } from "../core/model/lists.ts";
import { readStamp, timeOf } from "../core/model/log.ts";
import type { Tag } from "../core/model/outside.ts";
import { plural } from "../core/model/words.ts";
import { coverageOf, gapProgress } from "../trace/view.ts";
import { requireSound } from "../write/check.ts";
import type { EditResult } from "../write/result.ts";
import { attentionOf } from "./attention.ts";
import { codeUseOf } from "./in-use.ts";
import type { ReviewResult } from "./model.ts";
import { planReviewOf, type ReviewPlan } from "./plan.ts";

/** The review's report. It writes nothing. */
export async function planReview(options: LayerOptions & { now?: Date } = {}): Promise<ReviewResult> {
  return reportOn(await openLayer(options), options.now);
}

async function reportOn(layer: OpenLayer, now = new Date()): Promise<ReviewResult> {
  requireSound(layer.graph, "moves");
  return reportOf(layer, planReviewOf(layer.graph, now, await codeUseOf(layer)), layer.graph);
}

/** Carries the review out. */
export async function applyReview(options: WriteOptions = {}): Promise<ReviewResult & EditResult> {
  const [{ editLayer }, { carryOut }] = await Promise.all([import("../write/edit.ts"), import("./apply.ts")]);
  const { report, ...result } = await editLayer(options, "moves", async ({ draft, layer, now }) => {
    const plan = planReviewOf(layer.graph, now, await codeUseOf(layer));
    await carryOut(draft, plan);
    return { report: await reportOf(layer, plan, options.dryRun ? layer.graph : draft.graph) };
  });
  return { ...report, ...result };
}

/** The page of a review that was just applied, or else of the plan. */
export async function reviewPage(options: LayerOptions, applied?: ReviewResult): Promise<string> {
  const layer = await openLayer(options);
  const { renderReviewPage } = await import("./page.ts");
  return renderReviewPage(layer, applied ?? (await reportOn(layer)));
}

/** `shown` is the state whose lines the reader will find in the files. */
async function reportOf(layer: OpenLayer, plan: ReviewPlan, shown: Graph): Promise<ReviewResult> {
  const { graph } = plan;
  const { policy } = graph;
  const current = onCurrentCode({ ...layer, graph: shown });
  const leaving = new Set(plan.archived);
  const staying = graph.live.filter((fact) => !leaving.has(fact));
  const tags: Tag[] = await readCodeTags(layer);
  const fading = staying
    .filter(
      (fact) => !isPinned(fact) && !isSuperseded(fact) && !graph.standing(fact).heldBy && !graph.standing(fact).faded,
    )
    .map((fact) => ({
      fact,
      inLogs: policy.archive_window + 1 - (graph.standing(fact).age ?? -Infinity),
    }))
    .filter(({ inLogs }) => inLogs <= policy.review_every)
    .sort((a, b) => a.inLogs - b.inLogs);
  const touched = fading.length > 0 ? touchedSinceReview(layer) : [];
  const namings = groupBy(await namingsOf(layer, touched), ({ name }) => factAt(layer.graph, name)?.id);

  return {
    version: 1,
    applied: false,
    through: shown.layer.logs.at(-1)?.name ?? null,
    attention: await attentionOf({ ...layer, graph: shown }, plan),
    gaps: gapProgress(current),
    tierChanges: plan.tierChanges,
    superseded: plan.superseded.map(({ id, by }) => ({ id, by: by ?? null })),
    archived: plan.archived.map((fact) =>
      isSuperseded(fact)
        ? {
            id: fact.id,
            reason: "superseded",
            detail: fact.supersededBy ? `by ${fact.supersededBy.join(", ")}` : "with no successor",
          }
        : {
            id: fact.id,
            reason: "faded",
            detail: `unused for ${plural(graph.age(fact) ?? 0, "log")}, and archive_window is ${policy.archive_window}`,
          },
    ),
    reactivated: plan.reactivated,
    held: staying.flatMap((fact) => {
      const { heldBy, age = 0 } = graph.standing(fact);
      return heldBy && age > policy.archive_window ? [{ id: fact.id, by: heldBy }] : [];
    }),
    gates: plan.gates.map(({ id }) => id),
    fading: fading.map(({ fact, inLogs }) => ({
      id: fact.id,
      inLogs,
      touched: [...new Set(namings.get(fact.id)?.map(({ named }) => named))],
    })),
    coreCandidates: policy.enabled ? staying.filter((fact) => couldBeCore(graph, fact)).map(({ id }) => id) : [],
    smokeTest: layer.source.files.has(SMOKE_TEST) ? SMOKE_TEST : null,
    coverage: coverageOf(current, tags),
  };
}

function touchedSinceReview({ repository, graph }: OpenLayer): string[] {
  const { through, date } = readStamp(stateEntry(graph.layer, "last_review")?.value ?? "");
  const since = timeOf(through ?? date ?? "");
  // Memory changes in every session, which says nothing about one fact.
  return repository ? pathsTouchedSince(repository, since).filter((path) => !isMemoryPath(path)) : [];
}

function couldBeCore(graph: Graph, fact: Fact): boolean {
  const { logs } = graph.usage(fact);
  if (fact.box || isPinned(fact) || logs.length < graph.policy.core_min_uses) return false;
  return graph.layer.logs.slice(logs[0]).filter(({ review }) => review).length >= graph.policy.core_min_reviews;
}
