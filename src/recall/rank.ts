import type { Graph } from "../core/graph/graph.ts";
import { workInHand } from "../core/graph/in-hand.ts";
import { type Fact, isClosed, isInForce, isOpenGap, isOpenGate, isPinned, isVoid } from "../core/model/fact.ts";
import { CONTINUITY } from "../core/model/layout.ts";
import {
  isHistory,
  isLog,
  matchingWords,
  nearPaths,
  type Offer,
  type Recallable,
  type TouchedPath,
  trustIn,
} from "./matches.ts";

/** The candidates in the order in which they are offered. */
export interface Ranking {
  /** The answer to the question, or with no question where to start. */
  best: Offer[];
  /** What applies to every task. The budget goes to these first, once the very best has its place. */
  always: Offer[];
  rest: Offer[];
  /** Those nearest to the paths. They are paid for with text, so that they push nothing out. */
  near: Offer[];
}

const BEST = 5;
/** How many further matches come before what recent logs used. */
const NEXT_BEST = 3;
/** A use counts half as much this many logs later. */
const HALF_LIFE = 4;
/** The score of one use about a dozen logs ago. */
const LATELY = 0.1;
/** A closed thread that the last logs came back to is still part of the work, but counts for less than what is open. */
const CLOSED_WEIGHT = 0.4;

/** A task mostly needs what the last few tasks needed, so that follows the best matches whatever the question. */
export function rank(graph: Graph, words: string, paths: TouchedPath[], notes: Fact[] = []): Ranking {
  const sorted = sorter(graph);
  const byWords = sorted(matchingWords(graph, words, notes));
  const byPaths = sorted(nearPaths(graph, paths, notes));
  const current = (list: Offer[]): Offer[] => list.filter(({ item }) => !isHistory(item));
  const isQuestion = words !== "" || paths.length > 0;

  const seen = new Set<Recallable>();
  const take = (list: Offer[], most = Infinity): Offer[] => {
    const taken: Offer[] = [];
    for (const one of list) if (taken.length < most && !seen.has(one.item) && seen.add(one.item)) taken.push(one);
    return taken;
  };
  const best = isQuestion ? take(bestOf(byWords, current(byPaths)), BEST) : take(openers(graph));
  const always = take(alwaysApplying(graph));
  const used = sorted(byRecentUse(graph));
  const rest = [
    ...(words === "" ? take(current(byPaths)) : take(current(byWords), NEXT_BEST)),
    ...take(used.filter(({ score }) => score >= LATELY)),
    ...take([...current(byWords), ...current(byPaths), ...current(used), ...byWords, ...used, ...byPaths]),
    // Where there is no layer, the notes are all the memory there is.
    ...take(isQuestion || graph.fileAt(CONTINUITY) ? [] : because("a note", notes)),
  ];
  const later = new Map(rest.map((candidate) => [candidate.item, candidate]));
  const near = current(byPaths).flatMap(({ item, why }) =>
    later.has(item) ? Object.assign(later.get(item) as Offer, { why }) : [],
  );
  return { best, always, rest, near };
}

/** Words choose the best. Paths only fill the places that the words leave. */
function bestOf(byWords: Offer[], byPaths: Offer[]): Offer[] {
  // A closed thread, a log or a note may be the answer, but a few of them are enough.
  let others = 0;
  const best = byWords.filter(({ item }) => trustIn(item) === 1 || others++ < 2);
  return [...best.slice(0, BEST), ...byPaths];
}

/** By score, then the one used last, then the one whose check passed. */
function sorter(graph: Graph): (list: Offer[]) => Offer[] {
  const { logs } = graph.layer;
  const ageOf = (item: Recallable): number =>
    (isLog(item) ? graph.logsAfter({ through: item.name }) : graph.age(item)) ?? logs.length;
  const outcomeOf = (item: Recallable): number =>
    isLog(item) ? 1 : { verified: 0, none: 1, unverified: 1, failed: 2 }[graph.verificationOf(item)];
  return (list) =>
    list.sort((a, b) => b.score - a.score || ageOf(a.item) - ageOf(b.item) || outcomeOf(a.item) - outcomeOf(b.item));
}

function because(why: string, items: (Recallable | undefined)[]): Offer[] {
  return items.flatMap((item) => (item ? [{ item, score: 0, why }] : []));
}

function openers(graph: Graph): Offer[] {
  return [
    ...because("the Vision", [graph.vision]),
    ...because("the last log", [graph.layer.logs.findLast(({ review }) => !review)]),
    ...because("waits for a person", graph.present.filter(isOpenGate)),
    ...because(
      "not wanted",
      graph.present.filter((fact) => fact.kind === "non-goal" && isInForce(fact)),
    ),
  ];
}

function alwaysApplying(graph: Graph): Offer[] {
  return [
    ...because(
      "always holds",
      graph.live.filter((fact) => isPinned(fact) && !fact.box),
    ),
    ...because("in hand", workInHand(graph)),
  ];
}

/** Every fact outside the archive. One that no log has used yet counts as used when it was made. */
function byRecentUse(graph: Graph): Offer[] {
  const newest = graph.layer.logs.length - 1;
  const scoreOf = (fact: Fact): number => {
    const ages = graph.usage(fact).logs.map((at) => newest - at);
    if (ages.length === 0 && !isClosed(fact)) ages.push(graph.age(fact) ?? newest + 1);
    return ages.reduce((sum, age) => sum + 0.5 ** (age / HALF_LIFE), 0) * (isClosed(fact) ? CLOSED_WEIGHT : 1);
  };
  return graph.present
    .filter((fact) => !isVoid(fact) && fact.kind !== "record" && graph.isMain(fact))
    .map((item) => {
      const score = scoreOf(item);
      return { item, score, why: isOpenGap(item) ? "an open gap" : score >= LATELY ? "in use" : "live" };
    });
}
