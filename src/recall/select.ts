import type { Graph } from "../core/graph/graph.ts";
import { groupBy } from "../core/model/lists.ts";
import type { StaleName } from "../core/model/name.ts";
import { clipped } from "../core/model/words.ts";
import { entryOf } from "./entry.ts";
import type { Offer } from "./matches.ts";
import type { RecallEntry, RecallResult } from "./model.ts";
import type { Ranking } from "./rank.ts";
import { recallJson } from "./text.ts";

/** This share of the budget is kept for texts, and for what is near the paths. */
const RESERVE = 0.125;
const LEAD_TEXT = 400;
const SHORT_TITLE = 60;

/**
 * Spends the budget, which is counted on the JSON at four characters a token: on the best match, on what always applies,
 * on the other best matches, on the titles of the rest, and with what is left on texts.
 */
export function select(
  graph: Graph,
  { best, always, rest, near }: Ranking,
  limit: number,
  budget: number,
  stale: StaleName[] = [],
): RecallResult {
  const all = [...new Set([...best, ...always, ...near, ...rest])];
  let left = budget * 4 - recallJson({ version: 1, entries: [], omitted: all.length }).length - 2;
  const chosen = new Map<Offer, RecallEntry>();
  const wholes = new Map<Offer, RecallEntry>();
  const staleByFile = groupBy(stale, ({ file }) => file);
  const sizeOf = (entry: RecallEntry | undefined): number => (entry ? JSON.stringify(entry).length + 2 : 0);
  const offer = (candidate: Offer, length: number, kept = 0): boolean => {
    const whole = wholes.get(candidate) ?? entryOf(graph, candidate, staleByFile);
    wholes.set(candidate, whole);
    const text = length === 0 ? "" : whole.kind === "vision" ? whole.text : clipped(whole.text, length);
    const entry = { ...whole, text, ...(length === 0 && { title: clipped(whole.title, SHORT_TITLE) }) };
    const cost = sizeOf(entry) - sizeOf(chosen.get(candidate));
    if (cost > left - kept || (!chosen.has(candidate) && chosen.size >= limit)) return false;
    left -= cost;
    chosen.set(candidate, entry);
    return true;
  };

  const first = [...best.slice(0, 1), ...always, ...best.slice(1)];
  first.every((candidate) => offer(candidate, 0));
  if (chosen.size === first.length) {
    // With no question the Vision is the answer, and its title says nothing.
    if (best[0] && best[0].item === graph.vision) offer(best[0], LEAD_TEXT);
    rest.every((candidate) => offer(candidate, 0, budget * 4 * RESERVE));
    near.every((candidate) => chosen.has(candidate) || offer(candidate, 0));
  }
  const shown = all.filter((candidate) => chosen.has(candidate));
  for (const [at, candidate] of shown.entries()) offer(candidate, at < 5 ? LEAD_TEXT : LEAD_TEXT / 2);
  return {
    version: 1,
    entries: shown.map((candidate) => chosen.get(candidate) as RecallEntry),
    omitted: all.length - shown.length,
  };
}
