// The searchable list of a game's cards, as the catalogue and the deck builder show it.

import { cardFace } from "./board/face.js";
import { cardText, searchCards } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { t } from "./words.js";

/** Draws the cards that match the search box, and gives them. `beside(card)` adds controls. */
export function drawCardList(cards, onPick, beside = () => null) {
  const found = searchCards(cards, byId("search").value);
  const entry = (card) =>
    h("article.entry", { "data-card": card.key }, cardFace("button", card, { onclick: () => onPick(card) }), h("div", h("h2", card.name), cardText(card)), beside(card));
  fill(byId("cards"), found.length ? found.map(entry) : h("p.quiet", t(cards.length ? "cards-not-found" : "cards-none")));
  return found;
}
