import { addressOf } from "../../src/trace/page/addresses.ts";
import { boardOf } from "./board.js";
import { byId } from "./dom.js";
import { itemsById, traceOf } from "./items.js";
import { neighbour } from "./keys.js";
import { showDetails } from "./panel.js";
import { bestMatch } from "./search.js";

/** @import { Trace } from "./items.js" */

/**
 * The address says what is selected. Its entry in the browser's history holds the rest of the view, so that Back
 * returns to it: the filters, the focus and the panel's scroll. The browser restores the page's own scroll.
 * @param {HTMLElement} element
 */
export function explore(element) {
  const board = boardOf(element);
  const search = byId("search", HTMLInputElement);
  const isolate = byId("isolate", HTMLInputElement);
  const faulty = byId("faulty", HTMLInputElement);
  const panel = byId("panel", HTMLElement);
  const controls = () => [...document.querySelectorAll("a[href], button, input")];
  const filters = () => ({ search: search.value, isolate: isolate.checked, faulty: faulty.checked });
  const selectedCard = () => board.cards.find(({ dataset }) => dataset.id === trace?.item.id);
  /** @type {Trace | undefined} */
  let trace;

  /** @param {object} view */
  const remember = (view) => history.replaceState({ ...history.state, ...view }, "");

  function filter() {
    board.show(trace, filters());
    remember(filters());
  }

  /** Shows what the address names. A new entry has no state, and scrolls to it. */
  function arrive() {
    const { state } = history;
    if (state) [search.value, isolate.checked, faulty.checked] = [state.search, state.isolate, state.faulty];
    const id = idInAddress();
    const item = itemsById.get(id);
    const section = item ? undefined : [...document.querySelectorAll("section")].find((other) => other.id === id);
    trace = item && traceOf(item);
    showDetails(trace, section ? "" : id);
    filter();
    panel.scrollTop = state?.panelTop ?? 0;
    const focused = state ? controls()[state.focus] : selectedCard();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (state || !id) return;
    section?.scrollIntoView();
    selectedCard()?.scrollIntoView({ block: "nearest" });
    // A card that was clicked stays under the pointer, even where part of the panel is out of view.
    if (!section && !selectedCard()?.matches(":hover")) panel.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} fragment Empty to clear the selection. */
  function go(fragment) {
    remember({ panelTop: panel.scrollTop, focus: controls().findIndex((control) => control.matches(":focus")) });
    history[fragment === location.hash ? "replaceState" : "pushState"](
      null,
      "",
      location.href.split("#")[0] + fragment,
    );
    arrive();
  }

  /** @param {HTMLElement | undefined} card */
  function select(card) {
    const former = selectedCard();
    go(card ? addressOf(card.dataset.id ?? "") : "");
    if (card || !former) return;
    former.focus({ preventScroll: true });
    former.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("click", (event) => {
    const control = event.target instanceof Element ? event.target.closest("a[href^='#'], button") : null;
    const card = board.cards.find((other) => other === control);
    if (card) select(card === selectedCard() ? undefined : card);
    else if (control?.id === "close") select(undefined);
    else if (control instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      go(control.hash);
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const focused = board.cards.find((card) => card === event.target);
    const next = focused && neighbour(board.shown(), focused, event.key);
    if (next) next.focus();
    else if (event.target === search && event.key === "Enter") select(bestMatch(board.shown(), search.value));
    else if (event.target === search && event.key === "ArrowDown") board.shown()[0]?.focus();
    else if (event.target !== search && event.key === "/") search.focus();
    else if (event.key === "Escape" && trace) select(undefined);
    else if (event.key === "Escape") {
      search.value = "";
      filter();
    } else return;
    event.preventDefault();
  });

  search.addEventListener("input", () => (trace ? go("") : filter()));
  for (const box of [isolate, faulty]) box.addEventListener("change", filter);
  addEventListener("popstate", arrive);
  arrive();
}

function idInAddress() {
  // Unlike decodeURIComponent, this lets a stray `%` through.
  const query = new URLSearchParams(`id=${location.hash.slice(1).replace(/[&+]/g, encodeURIComponent)}`);
  const id = query.get("id") ?? "";
  return itemsById.has(id) ? id : id.normalize("NFC");
}
