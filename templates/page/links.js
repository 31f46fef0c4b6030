import { byId } from "./dom.js";

/** @typedef {{ from: HTMLElement, to: HTMLElement, type: string, broken: boolean }} Link */

/**
 * The lines between the cards.
 * @param {HTMLElement} board
 * @returns {Link[]}
 */
export function readLinks(board) {
  /** @type {[string, string, string][]} */
  const rows = JSON.parse(board.dataset.links ?? "[]");
  return rows.map(([source, target, type]) => {
    const to = byId(target, HTMLElement);
    return { from: byId(source, HTMLElement), to, type, broken: to.classList.contains("missing") };
  });
}
