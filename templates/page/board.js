import { byId } from "./dom.js";
import { linkersTo } from "./items.js";
import { readLinks } from "./links.js";
import { indexCards } from "./search.js";
import { drawWires } from "./wires.js";

/**
 * @import { Trace } from "./items.js"
 * @typedef {{ search: string, isolate: boolean, faulty: boolean }} Filters
 */

/** With more links than this in view, lines say nothing, and only a selected trace and broken links are drawn. */
const mostWires = 120;

/**
 * Shows the effect of a selection and of the filters on the cards and lines.
 * @param {HTMLElement} board
 */
export function boardOf(board) {
  const cards = [...board.querySelectorAll("button")];
  const links = readLinks(board);
  const find = indexCards(cards);
  const shown = () => cards.filter(({ hidden }) => !hidden);
  /** @type {Set<HTMLElement>} */
  let lit = new Set();
  /** @type {Element | null} */
  let hovered = null;

  function redraw() {
    const visible = links.filter(({ from, to }) => !from.hidden && !to.hidden);
    const plain = visible.filter(({ type }) => type !== "uses");
    const resting = new Set(plain.length > mostWires ? plain.filter(({ broken }) => broken) : plain);
    const bright = new Set(
      lit.size > 0
        ? visible.filter(({ from, to }) => lit.has(from) && lit.has(to))
        : plain.filter(({ from, to }) => from === hovered || to === hovered),
    );
    const drawn = visible.filter((link) => resting.has(link) || bright.has(link));
    drawWires(byId("wires", SVGSVGElement), drawn, bright);
  }

  /** @param {Element | null} card */
  function hover(card) {
    hovered = card;
    if (lit.size === 0) redraw();
  }

  /**
   * The graph is one tab stop however large it is. Arrow keys move inside it.
   * @param {EventTarget | null | undefined} stop
   */
  function makeTabStop(stop) {
    for (const card of cards) card.tabIndex = card === stop ? 0 : -1;
  }

  /**
   * @param {Trace | undefined} trace
   * @param {Filters} filters
   */
  function show(trace, { search, isolate, faulty }) {
    const traced = new Set(trace && idsIn(trace));
    const found = find(search);
    lit = new Set(cards.filter(({ dataset }) => traced.has(dataset.id ?? "")));
    for (const card of cards) {
      const matches = found.has(card) && (!faulty || card.querySelector(".mark") !== null);
      // A trace is always shown whole, even where it leaves the search.
      card.hidden = !lit.has(card) && (!matches || (isolate && lit.size > 0));
      card.classList.toggle("lit", lit.has(card));
      card.ariaPressed = String(card.dataset.id === trace?.item.id);
    }
    board.classList.toggle("tracing", trace !== undefined);
    const visible = shown();
    byId("nothing", HTMLElement).hidden = visible.length > 0;
    byId("tally", HTMLElement).textContent =
      visible.length < cards.length ? `${visible.length} of ${cards.length} shown` : "";
    makeTabStop(visible.find(({ ariaPressed }) => ariaPressed === "true") ?? visible[0]);
    redraw();
  }

  board.addEventListener("focusin", ({ target }) => makeTabStop(target));
  for (const card of cards) {
    card.addEventListener("mouseenter", () => hover(card));
    card.addEventListener("mouseleave", () => hover(null));
  }
  new ResizeObserver(redraw).observe(board);
  return { cards, shown, show };
}

/** @param {Trace} trace */
function idsIn({ item, up, down }) {
  const linkers = item.state === "missing" ? linkersTo(item) : [];
  return [item, ...linkers, ...[...up, ...down].map(({ to }) => to)].map(({ id }) => id);
}
