import { groupBy } from "../../core/model/lists.ts";
import type { Sides } from "./sides.ts";

/** One of a list of things that are merged each on its own. */
export interface Piece {
  text: string;
  /** An id or the like, by which it is known whatever its text. */
  name?: string;
  /** An edit never turns a piece of one kind into another. */
  kind?: string;
  /** The headings above it, which tell equal texts apart. */
  scope?: string;
}

/** Each version's pieces in their order, by keys that mean the same piece in all three. */
export function align<Item extends Piece>({ base, ours, theirs }: Sides<Item[]>): Sides<Map<string, Item>> {
  const nextKey = keyMaker("");
  const old = new Map(base.map((piece) => [nextKey(piece), piece]));
  return { base: old, ours: keyed(old, ours), theirs: keyed(old, theirs) };
}

function identityOf({ name, scope, text }: Piece): string {
  return name ?? `${scope}\n${text}`;
}

function keyMaker(prefix: string): (piece: Piece) => string {
  const counts = new Map<string, number>();
  return (piece) => {
    const identity = identityOf(piece);
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
    return `${prefix}${counts.get(identity)} ${identity}`;
  };
}

function keyed<Item extends Piece>(base: Map<string, Item>, side: Item[]): Map<string, Item> {
  const keys = new Map<Item, string>();
  const unmatched = new Map(base);
  const match = (piece: Item, key: string): void => {
    keys.set(piece, key);
    unmatched.delete(key);
  };

  // The second round finds text that moved, or whose heading was renamed.
  for (const identify of [identityOf, ({ name, text }: Piece): string => name ?? text]) {
    const waiting = groupBy([...unmatched].reverse(), ([, piece]) => identify(piece));
    for (const piece of side) {
      const [key] = (!keys.has(piece) && waiting.get(identify(piece))?.pop()) || [];
      if (key) match(piece, key);
    }
  }

  // Nameless text that stands where other text has gone is that text, edited.
  const gone = runsOf([...base].map(([key, piece]) => ({ key, piece, isMatched: !unmatched.has(key) })));
  const come = runsOf(side.map((piece) => ({ key: keys.get(piece) ?? "", piece, isMatched: keys.has(piece) })));
  for (const [place, olds] of gone) {
    for (const [old, edited] of pairsOf(olds, come.get(place) ?? [])) match(edited.piece, old.key);
  }

  const nextKey = keyMaker("new ");
  return new Map(side.map((piece) => [keys.get(piece) ?? nextKey(piece), piece]));
}

interface Entry<Item> {
  key: string;
  piece: Item;
  isMatched: boolean;
}

/** The nameless pieces without a match, by their kind and the last matched piece before them. */
function runsOf<Item extends Piece>(entries: Entry<Item>[]): Map<string, Entry<Item>[]> {
  let anchor = "";
  const runs = groupBy(entries, ({ key, piece, isMatched }) => {
    if (isMatched) anchor = key;
    return isMatched || piece.name !== undefined ? "" : `${piece.kind} after ${anchor}`;
  });
  runs.delete("");
  return runs;
}

/** How many pieces are compared with one, so that rewriting a whole file takes linear time. */
const MOST_CANDIDATES = 20;

/** Gives each piece of the shorter run the one most like it in the longer. */
function pairsOf<Item extends Piece>(olds: Entry<Item>[], news: Entry<Item>[]): [Entry<Item>, Entry<Item>][] {
  if (olds.length > news.length) return pairsOf(news, olds).map(([a, b]) => [b, a]);
  const free = [...news];
  return olds.map((old) => {
    const words = new Set(old.piece.text.split(/\s+/));
    const scores = free
      .slice(0, MOST_CANDIDATES)
      .map(({ piece }) => piece.text.split(/\s+/).filter((word) => words.has(word)).length);
    return [old, free.splice(scores.indexOf(Math.max(...scores)), 1)[0] as Entry<Item>];
  });
}

/**
 * Every key of either side, in an order that suits both. A side that reordered has its way.
 * Where both inserted at one place, ours comes first.
 */
export function mergeOrder({ base, ours, theirs }: Sides<string[]>): string[] {
  const inBase = new Map(base.map((key, at) => [key, at]));
  const isReordered = (side: string[]): boolean =>
    side.flatMap((key) => inBase.get(key) ?? []).some((at, index, places) => at < (places[index - 1] ?? 0));
  const [spine, other] = isReordered(theirs) && !isReordered(ours) ? [theirs, ours] : [ours, theirs];
  const [inSpine, inOther] = [new Set(spine), new Set(other)];

  let anchor: string | undefined;
  const insertions = groupBy(other, (key) => {
    if (inSpine.has(key)) anchor = key;
    return inSpine.has(key) ? null : anchor;
  });
  const runs: string[][] = [];
  let pending = insertions.get(undefined) ?? [];
  for (const key of spine) {
    if (inOther.has(key)) {
      runs.push(pending);
      pending = insertions.get(key) ?? [];
    }
    runs.push([key]);
  }
  return [...runs.flat(), ...pending];
}
