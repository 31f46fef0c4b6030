import { requireSound } from "../edit/check.ts";
import { planReviewOf, type ReviewPlan } from "../edit/review-plan.ts";
import { stalledThreads } from "../graph/due.ts";
import type { Graph } from "../graph/graph.ts";
import { coverageOf, gapProgress } from "../graph/view.ts";
import { pathsTouchedSince } from "../host/history.ts";
import { type Fact, isOpenGate, isPinned, isSuperseded, nameOf } from "../model/fact.ts";
import { stateEntry } from "../model/layer.ts";
import { CONTINUITY, SMOKE_TEST } from "../model/layout.ts";
import { readStamp, timeOf } from "../model/log.ts";
import type { Tag } from "../model/outside.ts";
import { isAtOrBelow, pathsIn } from "../model/paths.ts";
import type { EditResult } from "../model/requests.ts";
import type { Attention, PageData, ReviewResult } from "../model/view.ts";
import { plural } from "../model/words.ts";
import { type OpenLayer, openLayer } from "./layer.ts";
import { inspectLayer } from "./lint.ts";
import type { LayerOptions, WriteOptions } from "./options.ts";
import { pageOf, readCodeTags } from "./trace.ts";

/** The review's report. It writes nothing. */
export async function planReview(options: LayerOptions & { now?: Date } = {}): Promise<ReviewResult> {
  const layer = await openLayer(options);
  requireSound(layer.graph, "moves");
  return reportOf(layer, planReviewOf(layer.graph, options.now ?? new Date()), layer.graph);
}

/** Carries the review out. */
export async function applyReview(options: WriteOptions = {}): Promise<ReviewResult & EditResult> {
  const [{ edit }, { carryOut }] = await Promise.all([import("./edit.ts"), import("../edit/review.ts")]);
  const { report, ...result } = await edit(options, "moves", async ({ draft, layer, now }) => {
    const plan = planReviewOf(layer.graph, now);
    await carryOut(draft, plan);
    return { report: await reportOf(layer, plan, options.dryRun ? layer.graph : draft.graph) };
  });
  return { ...report, ...result };
}

export async function reviewPage(options: LayerOptions, review: ReviewResult): Promise<PageData> {
  return { ...(await pageOf(await openLayer(options))), review };
}

/** `shown` is the state whose lines the reader will find in the files. */
async function reportOf(layer: OpenLayer, plan: ReviewPlan, shown: Graph): Promise<ReviewResult> {
  const { graph } = plan;
  const { policy } = graph;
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
      paths: pathsIn(fact.text),
    }))
    .filter(({ inLogs }) => inLogs <= policy.review_every)
    .sort((a, b) => a.inLogs - b.inLogs);
  const touched = fading.some(({ paths }) => paths.length > 0) ? touchedSinceReview(layer) : [];

  return {
    version: 1,
    applied: false,
    through: shown.layer.logs.at(-1)?.name ?? null,
    attention: await attentionOf({ ...layer, graph: shown }, plan),
    gaps: gapProgress(shown),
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
    fading: fading.map(({ fact, inLogs, paths }) => ({
      id: fact.id,
      inLogs,
      touched: [...new Set(paths)].filter((named) => touched.some((path) => isAtOrBelow(path, named))),
    })),
    coreCandidates: policy.enabled ? staying.filter((fact) => couldBeCore(graph, fact)).map(({ id }) => id) : [],
    smokeTest: layer.source.files.has(SMOKE_TEST) ? SMOKE_TEST : null,
    coverage: coverageOf(shown, tags),
  };
}

function touchedSinceReview({ repository, graph }: OpenLayer): string[] {
  const { through, date } = readStamp(stateEntry(graph.layer, "last_review")?.value ?? "");
  const since = timeOf(through ?? date ?? "");
  // Memory changes in every session, which says nothing about one fact.
  return repository ? pathsTouchedSince(repository, since).filter((path) => !path.startsWith("memory/")) : [];
}

function couldBeCore(graph: Graph, fact: Fact): boolean {
  const { logs } = graph.usage(fact);
  if (fact.box || isPinned(fact) || logs.length < graph.policy.core_min_uses) return false;
  return graph.layer.logs.slice(logs[0]).filter(({ review }) => review).length >= graph.policy.core_min_reviews;
}

/** The rules whose findings a person has to settle. Open gates are listed from the graph. */
const JUDGEMENT: Record<string, Attention["kind"]> = {
  "broken-trace": "drift",
  "orphan-gap": "drift",
  "adr-mismatch": "drift",
  "serves-superseded": "drift",
  dangling: "drift",
  "supersession-cycle": "drift",
  "unverified-gap": "drift",
  "closed-gap-open-work": "drift",
  "altitude-inversion": "contradiction",
  "trace-cycle": "contradiction",
  "serves-non-goal": "contradiction",
  "forbidden-code": "contradiction",
  "conflicting-claims": "contradiction",
};

async function attentionOf(layer: OpenLayer, plan: ReviewPlan): Promise<Attention[]> {
  const { graph } = layer;
  const about = (kind: Attention["kind"], fact: Fact, message: string): Attention => {
    const { id, file, line } = graph.get(fact.id) ?? fact;
    return { kind, id, message, file, line };
  };
  const kindOf = (gate: Fact["gate"]): Attention["kind"] =>
    gate === "drift" || gate === "contradiction" ? gate : "gate";
  const { findings } = await inspectLayer(layer, Object.keys(JUDGEMENT));
  const entries: Attention[] = [
    ...graph.present.filter(isOpenGate).map((gate) => about(kindOf(gate.gate), gate, gate.title)),
    ...plan.gates
      // The findings below already say what a new Drift: or Contradiction: gate will be about.
      .filter(({ id, kind, extended }) => !extended && !graph.get(id) && kindOf(kind) === "gate")
      .map(({ id, kind, text }) => ({
        kind: kindOf(kind),
        id,
        message: `To be raised: ${text.replaceAll("`", "")}`,
        file: CONTINUITY,
        line: 1,
      })),
    ...findings.map(({ rule, id, message, file, line }) => ({
      kind: JUDGEMENT[rule] ?? "drift",
      id: id ?? file,
      message,
      file,
      line,
    })),
    ...stalledThreads(plan.graph).map(({ thread, age }) =>
      about("stalled", thread, `Unused for ${plural(age, "log")}: ${thread.title}`),
    ),
    ...[...plan.stuck].map(([fact, obstacle]) =>
      about("manual", fact, `${nameOf(fact)} must be moved by hand: ${obstacle}.`),
    ),
  ];
  const order = ["gate", "drift", "contradiction", "stalled", "manual"];
  return entries.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
}
