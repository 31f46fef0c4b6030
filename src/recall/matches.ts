import { type Namer, pathsOfFact } from "../core/code/names/namers.ts";
import type { Graph } from "../core/graph/graph.ts";
import { guardsOf } from "../core/graph/guards.ts";
import { type Fact, isClosed, isSuperseded } from "../core/model/fact.ts";
import { globMatcher } from "../core/model/globs.ts";
import type { Log } from "../core/model/log.ts";
import type { Tag } from "../core/model/outside.ts";
import { isAtOrBelow } from "../core/model/paths.ts";
import { implementations } from "../trace/view.ts";
import { relevanceTo } from "./relevance.ts";

export type Recallable = Fact | Log;

/** An item that recall may offer. A higher score is better, within one list. */
export interface Offer {
  item: Recallable;
  score: number;
  why: string;
}

export function isLog(item: Recallable): item is Log {
  return "declarations" in item;
}

/** It tells the past: a closed thread, an archived fact or a log. */
export function isHistory(item: Recallable): boolean {
  return isLog(item) || item.place === "archive" || isClosed(item);
}

/** History has to match this much better than what holds today to come before it. */
const HISTORY_TRUST = 0.6;

/** So has a note, which an agent has mostly been given already. */
const NOTE_TRUST = 0.5;

/** 1 for a fact or record that holds today, and less for the rest. */
export function trustIn(item: Recallable): number {
  return isHistory(item) ? HISTORY_TRUST : !isLog(item) && item.kind === "note" ? NOTE_TRUST : 1;
}

export function matchingWords(graph: Graph, words: string, notes: Fact[]): Offer[] {
  const { facts, logs } = graph.layer;
  const items = [...facts.filter((fact) => graph.isMain(fact)), ...logs, ...notes];
  const relevance = relevanceTo(
    words,
    items.map((item) =>
      isLog(item)
        ? { name: "", body: item.summary }
        : { name: `${item.kind === "note" ? (item.headings?.at(-1) ?? "") : item.id} ${item.title}`, body: item.text },
    ),
  );
  const askedById = new Set<Recallable | undefined>(words.split(/\s+/).map((word) => graph.get(word)));
  const matches = items.flatMap((item, at): Offer[] => {
    const found = relevance[at];
    if (!found) return [];
    const score = found.score * trustIn(item) + (askedById.has(item) ? 100 : 0);
    return [{ item, score, why: `matches ${found.words.slice(0, 3).join(", ")}` }];
  });
  return withStandIns(graph, matches);
}

/** A path relative to the root, with its code tags and commit trailers, and what names it. */
export interface TouchedPath {
  path: string;
  tags: Tag[];
  namers: Namer[];
}

/** A path that many facts are near, such as a README, says little about any one of them. */
export function nearPaths(graph: Graph, paths: TouchedPath[], notes: Fact[]): Offer[] {
  const guards = (paths.length > 0 ? guardsOf(graph) : []).map(({ fact, claim }) => ({
    item:
      notes.find(({ file, line, endLine }) => file === fact.file && line <= claim.line && claim.line <= endLine) ??
      fact,
    covers: globMatcher(claim.globs),
  }));
  const named = paths.length > 0 ? graph.layer.facts.map((fact) => ({ fact, names: pathsOfFact(graph, fact) })) : [];
  const matches = paths.flatMap(({ path, tags, namers }) => {
    const tagged = new Set(implementations(graph, tags).map(({ fact }) => fact));
    const near = named.flatMap(({ fact, names }): Offer[] => {
      if (tagged.has(fact)) return [{ item: fact, score: 4, why: `${path} serves it` }];
      return names.flatMap((name) => {
        const score = nearnessOf(name, path);
        return score > 0 ? [{ item: fact, score, why: `names ${name}` }] : [];
      });
    });
    for (const { fact, name, file, named } of namers)
      near.push({ item: fact, score: named === path && file === path ? 3 : 2, why: `names ${name.text}` });
    for (const { item, covers } of guards) if (covers(path)) near.push({ item, score: 3, why: `guards ${path}` });
    const crowd = new Set(near.map(({ item }) => item)).size;
    return near.map((match) => ({ ...match, score: match.score + 1 / (1 + crowd) }));
  });
  return withStandIns(graph, matches);
}

/** 3 for the path itself, 2 for a folder around it, a file in it or just its name, and 1 for a neighbour. */
function nearnessOf(name: string, path: string): number {
  if (name === path) return 3;
  if (isAtOrBelow(name, path) || isAtOrBelow(path, name) || path.endsWith(`/${name}`)) return 2;
  return path.includes("/") && isAtOrBelow(name, path.slice(0, path.lastIndexOf("/"))) ? 1 : 0;
}

/**
 * Each item once, with its best score. A superseded fact is never offered: its successor takes its place.
 * A decision record also lends its score to the fact that it explains, which is what holds.
 */
function withStandIns(graph: Graph, matches: Offer[]): Offer[] {
  const best = new Map<Recallable, Offer>();
  const offer = (match: Offer): void => {
    const old = !isLog(match.item) && isSuperseded(match.item) ? match.item : undefined;
    const item = old ? graph.heirOf(old) : match.item;
    if (!item || (best.get(item)?.score ?? 0) >= match.score) return;
    best.set(item, old ? { ...match, item, why: `replaces ${old.id}` } : match);
  };
  for (const match of matches) {
    const { item: record } = match;
    for (const { id } of isLog(record) ? [] : (record.formalizes ?? [])) {
      const item = graph.get(id);
      if (item) offer({ ...match, item, why: `explained by ${(record as Fact).id}, which ${match.why}` });
    }
    offer(match);
  }
  return [...best.values()];
}
