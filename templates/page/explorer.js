import { byId, textOf } from "./dom.js";
import { neighbour } from "./keys.js";
import { readLinks, traceOf } from "./links.js";
import { showDetails } from "./panel.js";
import { drawWires } from "./wires.js";

/** @import { Trace } from "./links.js" */

/** With more links than this in view, lines say nothing, and only a selected trace and broken links are drawn. */
const mostWires = 120;

/**
 * Holds the selection and the filters, and shows their effect.
 * @param {HTMLElement} board
 */
export function explore(board) {
  const search = byId("search", HTMLInputElement);
  const isolate = byId("isolate", HTMLInputElement);
  const cards = [...board.querySelectorAll("button")];
  const links = readLinks(board);
  const atFault = new Set(links.all.flatMap(({ from, to, broken }) => (broken ? [from, to] : [])));
  const searchable = new Map(
    cards.map((card) => [card, `${card.textContent} ${textOf(card).textContent}`.toLowerCase()]),
  );
  const shown = () => cards.filter(({ hidden }) => !hidden);
  /** @type {HTMLElement | undefined} */
  let selected;
  /** @type {Trace | undefined} */
  let trace;
  /** @type {Element | null} */
  let hovered = null;

  function redraw() {
    const visible = links.all.filter(({ from, to }) => !from.hidden && !to.hidden);
    const plain = visible.filter(({ type }) => type !== "uses");
    const resting = new Set(plain.length > mostWires ? plain.filter(({ broken }) => broken) : plain);
    const lit = trace?.links ?? new Set(plain.filter(({ from, to }) => from === hovered || to === hovered));
    const drawn = visible.filter((link) => resting.has(link) || lit.has(link));
    drawWires(byId("wires", SVGSVGElement), drawn, lit);
  }

  /** @param {Element | null} card */
  function hover(card) {
    hovered = card;
    if (!trace) redraw();
  }

  function refresh() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const onlyBroken = document.querySelector("#broken:checked") !== null;
    for (const card of cards) {
      const lit = trace?.cards.has(card) ?? false;
      const matches = words.every((word) => searchable.get(card)?.includes(word)) && (!onlyBroken || atFault.has(card));
      // A trace is always shown whole, even where it leaves the search.
      card.hidden = !lit && (!matches || (isolate.checked && trace !== undefined));
      card.classList.toggle("lit", lit);
      card.ariaPressed = String(card === selected);
    }
    board.classList.toggle("tracing", trace !== undefined);
    const visible = shown();
    byId("nothing", HTMLElement).hidden = visible.length > 0;
    byId("tally", HTMLElement).textContent =
      visible.length < cards.length ? `${visible.length} of ${cards.length} shown` : "";
    makeTabStop(selected ?? visible[0]);
    redraw();
  }

  /**
   * The graph is one tab stop however large it is. Arrow keys move inside it.
   * @param {EventTarget | null | undefined} stop
   */
  function makeTabStop(stop) {
    for (const card of cards) card.tabIndex = card === stop ? 0 : -1;
  }

  /** @param {HTMLElement | undefined} card */
  function select(card) {
    const anchor = card ?? selected;
    selected = card;
    trace = card && traceOf(links, card);
    showDetails(links, card);
    refresh();
    if (anchor && !anchor.hidden) {
      anchor.focus({ preventScroll: true });
      anchor.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {string} fragment */
  const cardAt = (fragment) => cards.find(({ id }) => `#${id}` === fragment);

  document.addEventListener("click", (event) => {
    const control = event.target instanceof Element ? event.target.closest("a, button") : null;
    const mentioned = cardAt(control?.getAttribute("href") ?? "");
    const clicked = cards.find((card) => card === control);
    if (clicked) select(clicked === selected ? undefined : clicked);
    // The browser follows the link afterwards, so Back returns to the place in the report.
    else if (mentioned) select(mentioned);
    else if (control?.id === "close") select(undefined);
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const focused = cards.find((card) => card === event.target);
    const next = focused && neighbour(shown(), focused, event.key);
    if (next) next.focus();
    else if (event.target === search && event.key === "Enter") select(bestMatch());
    else if (event.target === search && event.key === "ArrowDown") shown()[0]?.focus();
    else if (event.target !== search && event.key === "/") search.focus();
    else if (event.key === "Escape" && selected) select(undefined);
    else if (event.key === "Escape") {
      search.value = "";
      refresh();
    } else return;
    event.preventDefault();
  });

  /** An id is also in the text of whatever links to it, but the item itself is what was asked for. */
  function bestMatch() {
    const query = search.value.trim().toLowerCase();
    /** @param {HTMLElement} card */
    const nameOf = (card) => card.querySelector(".name")?.textContent.toLowerCase();
    const visible = shown();
    return (
      visible.find((card) => nameOf(card) === query) ??
      visible.find((card) => nameOf(card)?.includes(query)) ??
      visible[0]
    );
  }

  search.addEventListener("input", () => {
    selected = trace = undefined;
    showDetails(links, undefined);
    refresh();
  });
  for (const box of document.querySelectorAll(".toolbar [type=checkbox]")) box.addEventListener("change", refresh);
  board.addEventListener("focusin", ({ target }) => makeTabStop(target));
  for (const card of cards) {
    card.addEventListener("mouseenter", () => hover(card));
    card.addEventListener("mouseleave", () => hover(null));
  }
  new ResizeObserver(redraw).observe(board);
  select(cardAt(location.hash));
}
