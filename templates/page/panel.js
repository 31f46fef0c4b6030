import { byId, element, textOf } from "./dom.js";
import { walk } from "./links.js";
import { formatted } from "./text.js";

/** @import { Links } from "./links.js" */

/** @type {Record<string, { up: string, down: string }>} */
const relations = {
  serves: { up: "Serves", down: "Served by" },
  implements: { up: "Implements", down: "Implemented by" },
  formalizes: { up: "Formalizes", down: "Formalized by" },
  supersedes: { up: "Supersedes", down: "Superseded by" },
  uses: { up: "Uses", down: "Used by" },
};

/** Longer lists start folded, so that the item's text stays in view. */
const unfoldedItems = 6;

/**
 * @param {Links} links
 * @param {HTMLElement | undefined} card
 */
export function showDetails(links, card) {
  byId("help", HTMLElement).hidden = card !== undefined;
  byId("close", HTMLElement).hidden = card === undefined;
  const parts = card
    ? [textOf(card).cloneNode(true), ...related(links, card, "up"), ...related(links, card, "down")]
    : [];
  byId("details", HTMLElement).replaceChildren(...parts);
  // Formatting every text beforehand would take longer than the whole review.
  const text = document.querySelector("#details .text");
  if (text) text.innerHTML = formatted(text.textContent);
  byId("panel", HTMLElement).scrollTop = 0;
}

/**
 * The trace as lists, because its cards may be screens apart.
 * @param {Links} links
 * @param {HTMLElement} card
 * @param {"up" | "down"} direction
 */
function related(links, card, direction) {
  const [near, far] =
    direction === "up" ? /** @type {const} */ (["from", "to"]) : /** @type {const} */ (["to", "from"]);
  const met = walk(links, card, direction);
  const direct = met.filter((link) => link[near] === card);
  const known = new Set([card, ...direct.map((link) => link[far])]);
  const further = new Set(met.map((link) => link[far]).filter((other) => !known.has(other)));
  return [
    ...Object.entries(relations).flatMap(([type, titles]) =>
      list(titles[direction], new Set(direct.filter((link) => link.type === type).map((link) => link[far]))),
    ),
    ...list(direction === "up" ? "Further up" : "Further down", further),
  ];
}

/**
 * @param {string} title
 * @param {Set<HTMLElement>} cards
 */
function list(title, cards) {
  if (cards.size === 0) return [];
  const items = [...cards].map((card) => {
    const name = element("a", { className: "name", href: `#${card.id}` }, [
      card.querySelector(".name")?.textContent ?? "",
    ]);
    return element("li", {}, [name, " ", card.querySelector(".state")?.cloneNode(true) ?? ""]);
  });
  const summary = element("summary", {}, [`${title} `, element("span", { className: "count" }, [`${cards.size}`])]);
  return [element("details", { open: cards.size <= unfoldedItems }, [summary, element("ul", {}, items)])];
}
