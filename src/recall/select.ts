import type { Graph } from "../core/graph/graph.ts";
import { type Fact, isOpenGap, isOpenGate, isPinned, isSuperseded, isVoid } from "../core/model/fact.ts";
import type { Log } from "../core/model/log.ts";
import type { Tag } from "../core/model/outside.ts";
import { isAtOrBelow, pathsIn } from "../core/model/paths.ts";
import { clipped, plainText } from "../core/model/words.ts";
import { factNode, implementations, logNode } from "../trace/view.ts";
import type { RecallEntry, RecallResult } from "./model.ts";
import { relevanceTo } from "./relevance.ts";

export interface Question {
  words: string;
  /** Relative to the root, each with the code tags and commit trailers of that path. */
  paths: { path: string; tags: Tag[] }[];
  limit: number;
  budget: number;
}

interface Match {
  item: Fact | Log;
  nearness: number;
  score: number;
  why: string[];
}

/** What is live is true today, so it wins over an equal match in the archive or a log. */
const TRUST = { live: 1, beside: 1, archive: 0.75, log: 0.6 };

function isLog(item: Fact | Log): item is Log {
  return "declarations" in item;
}

export function recallFrom(graph: Graph, question: Question): RecallResult {
  const { logs, facts } = graph.layer;
  const items = [...facts.filter((fact) => (graph.get(fact.id) ?? fact) === fact), ...logs];
  const matches = withStandIns(
    graph,
    question.words || question.paths.length > 0 ? matching(graph, items, question) : essentials(graph),
  );

  const logAges = new Map(logs.map((log, at) => [log, logs.length - 1 - at]));
  const ageOf = (item: Fact | Log): number => (isLog(item) ? logAges.get(item) : graph.age(item)) ?? logs.length;
  const outcomeOf = (item: Fact | Log): number =>
    isLog(item) ? 1 : { verified: 0, none: 1, unverified: 1, failed: 2 }[graph.verificationOf(item)];
  matches.sort(
    (a, b) =>
      b.nearness - a.nearness ||
      b.score - a.score ||
      ageOf(a.item) - ageOf(b.item) ||
      outcomeOf(a.item) - outcomeOf(b.item),
  );

  // Counted as JSON, the longer of the two formats, at four characters a token.
  const entries: RecallEntry[] = [];
  const fits = (entry: RecallEntry): boolean =>
    JSON.stringify({ version: 1, entries: [...entries, entry], omitted: matches.length }, null, 2).length <
    question.budget * 4;
  for (const match of matches.slice(0, question.limit)) {
    const whole = entryOf(graph, match, entries.length < 5 ? 400 : 120);
    const entry = [whole, { ...whole, text: "" }].find(fits);
    if (!entry) break;
    entries.push(entry);
  }
  return { version: 1, entries, omitted: matches.length - entries.length };
}

function matching(graph: Graph, items: (Fact | Log)[], { words, paths }: Question): Match[] {
  const textOf = (item: Fact | Log): string => (isLog(item) ? item.summary : item.text);
  const relevance = relevanceTo(
    words,
    items.map((item) => ({ name: isLog(item) ? "" : `${item.id} ${item.title}`, body: textOf(item) })),
  );
  const exact = new Set(words.split(/\s+/).map((word) => graph.get(word)));
  const near = paths.map(({ path, tags }) => ({
    path,
    tagged: new Set(implementations(graph, tags).map(({ fact }) => fact)),
  }));

  return items.flatMap((item, at) => {
    const found = relevance[at];
    const closest = near
      .map(({ path, tagged }) =>
        !isLog(item) && tagged.has(item) ? { nearness: 4, why: `${path} serves it` } : nearnessOf(textOf(item), path),
      )
      .sort((a, b) => b.nearness - a.nearness)[0];
    if (!found && !closest?.nearness) return [];
    const score =
      (found?.score ?? 0.001) * TRUST[isLog(item) ? "log" : item.place] + (!isLog(item) && exact.has(item) ? 100 : 0);
    const why = [
      ...(closest?.nearness ? [closest.why] : []),
      ...(found ? [`matches ${found.words.slice(0, 6).join(", ")}`] : []),
    ];
    return [{ item, nearness: closest?.nearness ?? 0, score, why }];
  });
}

/** The path itself, then a folder around it or a file in it, then a neighbour or just its name. */
function nearnessOf(text: string, path: string): { nearness: number; why: string } {
  const parts = path.split("/");
  const folder = parts.slice(0, -1).join("/");
  const named = text.includes(parts[0] ?? "") || text.includes(parts.at(-1) ?? "") ? pathsIn(text) : [];
  const ranks = named.map((other) => {
    const isRelated = isAtOrBelow(other, path) || isAtOrBelow(path, other) || path.endsWith(`/${other}`);
    const nearness =
      other === path
        ? 3
        : isRelated
          ? 2 + other.split("/").length / 100
          : folder !== "" && isAtOrBelow(other, folder)
            ? 1
            : 0;
    return { nearness, why: `names ${other}` };
  });
  return ranks.sort((a, b) => b.nearness - a.nearness)[0] ?? { nearness: 0, why: "" };
}

/** With no question: what any task should know. */
function essentials(graph: Graph): Match[] {
  const last = graph.layer.logs.findLast(({ review }) => !review);
  const rankOf = (fact: Fact): [number, string] => {
    if (fact.kind === "vision") return [6, "the Vision"];
    if (isOpenGate(fact)) return [4, "waits for a person"];
    if (fact.kind === "non-goal" || (isPinned(fact) && !fact.box)) return [3, "always holds"];
    return isOpenGap(fact) ? [2, "an open gap"] : [1, "live"];
  };
  const facts = graph.present
    .filter((fact) => !isVoid(fact) && fact.kind !== "record")
    .map((item) => ({ item, rank: rankOf(item) }));
  return [
    ...facts.map(({ item, rank: [score, why] }) => ({ item, nearness: 0, score, why: [why] })),
    ...(last ? [{ item: last, nearness: 0, score: 5, why: ["the last log"] }] : []),
  ];
}

/**
 * A superseded fact is never offered: its successor takes its rank, if that is better than its own.
 * A decision record lends its rank in the same way to the fact that it explains, which is what holds.
 */
function withStandIns(graph: Graph, matches: Match[]): Match[] {
  const best = new Map<Fact | Log, Match>();
  const offer = (match: Match): void => {
    const old = !isLog(match.item) && isSuperseded(match.item) ? match.item : undefined;
    const item = old ? graph.heirOf(old) : match.item;
    const known = item && best.get(item);
    if (!item || (known && (known.nearness - match.nearness || known.score - match.score) >= 0)) return;
    best.set(item, old ? { ...match, item, why: [`replaces ${old.id}`] } : match);
  };
  for (const match of matches) {
    const { item: record } = match;
    for (const { id } of isLog(record) ? [] : (record.formalizes ?? [])) {
      const item = graph.get(id);
      if (item)
        offer({ ...match, item, why: [`explained by ${(record as Fact).id}, which ${match.why.join(" and ")}`] });
    }
    offer(match);
  }
  return [...best.values()];
}

function entryOf(graph: Graph, { item, why }: Match, length: number): RecallEntry {
  const { id, kind, title, state, file, line } = isLog(item) ? logNode(item) : factNode(graph, item);
  const whole = isLog(item) ? item.summary : plainText(item.text.replace(/^#+ .*|(?:→|->) ?serves:.*/gm, ""));
  const start = title.replace(/…$/, "");
  const rest = whole.includes(start)
    ? whole.slice(whole.indexOf(start) + start.length).replace(/^[\s,.:;—]+/, "")
    : whole;
  const serves = isLog(item) ? [] : graph.linksFrom(item).map(({ to }) => (graph.heirOf(to) ?? to).id);
  const reasons = [...(!isLog(item) && item.dropped ? ["dropped"] : []), ...why];
  return { id, kind, title, text: clipped(rest, length), state, file, line, serves, why: reasons.join("; ") };
}
