import archiveIndex from "../../rules/decay/archive-index.ts";
import both from "../../rules/decay/both.ts";
import overArchived from "../../rules/decay/over-archived.ts";
import overdue from "../../rules/decay/overdue.ts";
import type { Rule } from "../../rules/rule.ts";
import oneSidedSupersession from "../../rules/supersession/one-sided-supersession.ts";
import { withHolds } from "../core/code/holds.ts";
import { isInvariantCheckDue } from "../core/graph/due.ts";
import { buildGraph, type Graph } from "../core/graph/graph.ts";
import { planMoves } from "../core/graph/moves.ts";
import { staleFields } from "../core/graph/stale.ts";
import { type Fact, isSuperseded } from "../core/model/fact.ts";
import type { Fix } from "../core/model/finding.ts";
import { logPath } from "../core/model/layout.ts";
import { type Log, nextLogName, readStamp, sortLogs } from "../core/model/log.ts";
import { findingsOf } from "../write/check.ts";
import { contradictionGates, driftGates, invariantsGate, type PlannedGate, stalledGate } from "../write/gates.ts";
import type { CodeUse } from "./in-use.ts";

/** What a review will do, as data. */
export interface ReviewPlan {
  /** `resume` finishes a review whose log is written and whose stamp is not. */
  action: "review" | "resume" | "nothing";
  /** The log that the stamp will name. */
  through: string | undefined;
  date: string;
  /** The layer as it will be once the log is written, before anything is archived. */
  graph: Graph;
  superseded: { id: string; by?: string }[];
  reactivated: string[];
  /** Live facts whose copy in the archive is a leftover. */
  leftovers: string[];
  archived: Fact[];
  reindexed: string[];
  tierChanges: { id: string; from: string; to: string }[];
  gates: PlannedGate[];
  checksInvariants: boolean;
  /** What is due, and only a person can move. */
  stuck: Map<Fact, string>;
  /** Faded, but left for a person, since the files that it names have changed. */
  inUse: CodeUse["changed"];
}

export function planReviewOf(
  graph: Graph,
  now: Date,
  use: CodeUse = { holds: new Map(), changed: new Map() },
): ReviewPlan {
  const newest = graph.newestLog;
  const fresh = graph.logsSince("last_review");
  // Only a log whose name a stamp can hold can have been a review's own.
  if (newest?.review && readStamp(newest.name).through === newest.name) {
    const plan = planAt(graph, newest.name, false, use);
    if (fresh.at(-1) === newest) return { ...plan, action: "resume" };
    if (fresh.length === 0 && isIdle(plan)) return { ...plan, action: "nothing" };
  }
  return planAt(graph, nextLogName(graph.layer.logs, now), true, use);
}

function isIdle({
  graph,
  superseded,
  reactivated,
  leftovers,
  archived,
  reindexed,
  gates,
  checksInvariants,
}: ReviewPlan): boolean {
  const isFresh = graph.live.every((fact) => Object.keys(staleFields(graph, fact)).length === 0);
  return (
    isFresh &&
    !checksInvariants &&
    [superseded, reactivated, leftovers, archived, reindexed, gates].every(({ length }) => length === 0)
  );
}

/** The rules say what is due, so a suppression comment holds for the review too. */
function fixesOf(graph: Graph, rule: Rule): Fix[] {
  return findingsOf(graph, [rule]).flatMap(({ fix }) => fix ?? []);
}

/** `through` is the review's log, which `addsLog` says is still to be written. */
function planAt(today: Graph, through: string, addsLog: boolean, use: CodeUse): ReviewPlan {
  const date = through.slice(0, 10);
  const { graph: projected, superseded, reactivated } = projectReview(today, addsLog ? through : undefined);
  const graph = withHolds(projected, use.holds);
  const { archived, leftovers, stuck, inUse } = planArchiving(graph, use.changed);
  const checksInvariants = isInvariantCheckDue(graph);
  return {
    action: "review",
    through,
    date,
    graph,
    superseded,
    reactivated,
    leftovers,
    archived: [...archived],
    reindexed: fixesOf(today, archiveIndex).map(({ id }) => id),
    tierChanges: graph.live.flatMap((fact) => {
      const to = archived.has(fact) || reactivated.includes(fact.id) ? undefined : staleFields(graph, fact).tier;
      return to ? [{ id: fact.id, from: fact.footer?.tier ?? "none", to }] : [];
    }),
    gates: [
      ...(checksInvariants ? invariantsGate(graph, date) : []),
      ...stalledGate(graph, date),
      ...driftGates(graph, ({ from }) => !archived.has(from)),
      ...contradictionGates(graph),
    ],
    checksInvariants,
    stuck,
    inUse,
  };
}

/** The layer as it will be with the review's log, its supersessions completed and the facts in use brought back. */
function projectReview(
  today: Graph,
  name: string | undefined,
): Pick<ReviewPlan, "graph" | "superseded" | "reactivated"> {
  const graphWith = (facts: Fact[], declared: string[]): Graph => {
    const declarations = declared.map((id) => ({ id, label: "reactivated", line: 1, column: 1 }));
    const added: Log[] = name ? [{ name, file: logPath(name), summary: "", mentions: [], declarations }] : [];
    return buildGraph({ ...today.layer, facts, logs: sortLogs([...today.layer.logs, ...added]) });
  };

  const superseded = fixesOf(today, oneSidedSupersession).flatMap((fix) =>
    fix.kind === "supersede" ? [{ id: fix.id, by: fix.by }] : [],
  );
  const marked = today.layer.facts.map((fact): Fact => {
    const own = superseded.filter(({ id }) => id === fact.id);
    if (own.length === 0 || !fact.footer) return fact;
    const heirs = [...new Set([...(fact.supersededBy ?? []), ...own.flatMap(({ by }) => by ?? [])])];
    return {
      ...fact,
      footer: { ...fact.footer, tier: "superseded" },
      supersededBy: heirs.length > 0 ? heirs : undefined,
    };
  });
  const graph = graphWith(marked, []);
  const reactivated = fixesOf(graph, overArchived).map(({ id }) => id);
  if (reactivated.length === 0) return { graph, superseded, reactivated };
  const back = new Set(reactivated);
  const facts = marked.map((fact): Fact => (back.has(fact.id) ? { ...fact, place: "live" } : fact));
  return { graph: graphWith(facts, reactivated), superseded, reactivated };
}

function planArchiving(
  graph: Graph,
  changed: CodeUse["changed"],
): Pick<ReviewPlan, "leftovers" | "stuck" | "inUse"> & { archived: Set<Fact> } {
  const inBoth = findingsOf(graph, [both]);
  const differing = new Set(inBoth.filter(({ fix }) => !fix).map(({ id }) => id));
  const faded = new Set(findingsOf(graph, [overdue]).map(({ id }) => id));
  const inUse = new Map([...changed].filter(([id]) => faded.has(id)));
  for (const id of inUse.keys()) faded.delete(id);
  const due = graph.live.filter((fact) => (isSuperseded(fact) || faded.has(fact.id)) && !differing.has(fact.id));
  const { blocks, stuck } = planMoves(graph, due);
  const unmerged = graph.live.filter(({ id }) => differing.has(id));
  const reasons = planMoves(graph, unmerged).stuck;
  for (const fact of unmerged)
    stuck.set(fact, reasons.get(fact) ?? "the archive has a copy that only a person can remove");
  const archived = new Set(blocks.flat());
  const leftovers = inBoth.flatMap(({ fix }) => (fix && !archived.has(graph.get(fix.id) as Fact) ? fix.id : []));
  return { archived, leftovers, stuck, inUse };
}
