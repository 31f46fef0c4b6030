import { byId } from "./dom.js";

/**
 * @typedef {{ from: HTMLElement, to: HTMLElement, type: string, broken: boolean }} Link
 * @typedef {{ all: Link[], from: Map<HTMLElement, Link[]>, to: Map<HTMLElement, Link[]> }} Links
 * @typedef {{ cards: Set<HTMLElement>, links: Set<Link> }} Trace
 */

/**
 * @param {HTMLElement} board
 * @returns {Links}
 */
export function readLinks(board) {
  /** @type {[string, string, string][]} */
  const rows = JSON.parse(board.dataset.links ?? "[]");
  const all = rows.map(([source, target, type]) => {
    const to = byId(target, HTMLElement);
    return { from: byId(source, HTMLElement), to, type, broken: to.classList.contains("missing") };
  });
  return { all, from: Map.groupBy(all, (link) => link.from), to: Map.groupBy(all, (link) => link.to) };
}

/**
 * The links that are met going one way from a card, nearest first. Supersession is no part of a trace, so it is
 * followed only from the card itself and leads no further.
 * @param {Links} links
 * @param {HTMLElement} start
 * @param {"up" | "down"} direction
 */
export function walk(links, start, direction) {
  const reached = new Set([start]);
  /** @type {Link[]} */
  const met = [];
  for (const card of reached) {
    for (const link of (direction === "up" ? links.from : links.to).get(card) ?? []) {
      if (link.type !== "supersedes") reached.add(direction === "up" ? link.to : link.from);
      if (link.type !== "supersedes" || card === start) met.push(link);
    }
  }
  return met;
}

/**
 * @param {Links} links
 * @param {HTMLElement} card
 * @returns {Trace}
 */
export function traceOf(links, card) {
  const met = [...walk(links, card, "up"), ...walk(links, card, "down")];
  return { cards: new Set([card, ...met.flatMap(({ from, to }) => [from, to])]), links: new Set(met) };
}
