import { itemsById } from "./items.js";

/**
 * Without case, accents or differences of width.
 * @param {string} text
 */
function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{Diacritic}(?<=\p{M})/gu, "")
    .toUpperCase();
}

/** @param {HTMLElement[]} cards */
export function indexCards(cards) {
  const texts = new Map(
    cards.map((card) => {
      const { id, title, text, findings = [] } = itemsById.get(card.dataset.id ?? "") ?? {};
      // A thread without an id goes by its place, and places are not searched: nearly all share their words.
      const name = card.classList.contains("code") || !/:\d+$/.test(id ?? "") ? id : "";
      return [card, folded([name, title, text, ...findings.map(({ rule }) => rule)].join(" "))];
    }),
  );
  /** @param {string} query */
  return (query) => {
    const words = folded(query).split(/\s+/);
    return new Set(cards.filter((card) => words.every((word) => texts.get(card)?.includes(word))));
  };
}

/**
 * An id is also in the text of whatever links to it, but the item itself is what was asked for.
 * @param {HTMLElement[]} cards
 * @param {string} query
 */
export function bestMatch(cards, query) {
  const wanted = folded(query.trim());
  /** @param {HTMLElement} card */
  const idOf = (card) => folded(card.dataset.id ?? "");
  return cards.find((card) => idOf(card) === wanted) ?? cards.find((card) => idOf(card).includes(wanted)) ?? cards[0];
}
