/**
 * The card that a key leads to from `card`, among those that are shown.
 * @param {HTMLElement[]} cards
 * @param {HTMLElement} card
 * @param {string} key
 */
export function neighbour(cards, card, key) {
  const at = cards.indexOf(card);
  switch (key) {
    case "ArrowLeft":
      return cards[at - 1];
    case "ArrowRight":
      return cards[at + 1];
    case "ArrowUp":
      return inNextRow(card, cards.slice(0, at).reverse());
    case "ArrowDown":
      return inNextRow(card, cards.slice(at + 1));
    case "Home":
      return cards[0];
    case "End":
      return cards.at(-1);
    default:
      return undefined;
  }
}

/**
 * @param {HTMLElement} card
 * @param {HTMLElement[]} ahead
 */
function inNextRow(card, ahead) {
  const top = ahead.find(({ offsetTop }) => offsetTop !== card.offsetTop)?.offsetTop;
  /** @param {HTMLElement} other */
  const distance = (other) => Math.abs(other.offsetLeft - card.offsetLeft);
  return ahead.filter(({ offsetTop }) => offsetTop === top).sort((a, b) => distance(a) - distance(b))[0];
}
