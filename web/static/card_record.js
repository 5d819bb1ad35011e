// Leads from a card in the catalogue or a deck to its statistics.

/** @import { CardJson } from "#server" */
import { showCard } from "./cards.js";
import { embedded, h } from "./dom.js";
import { address } from "./server.js";
import { t } from "./words.js";

/** @type {(card: CardJson, game?: string) => HTMLElement} */
export const recordLink = ({ key }, game = embedded("catalogue").game) =>
  h("a.onward", { href: address(`/stats/${game}/card`, { key }) }, t("card-record"));

/** @param {CardJson} card */
export const showWithRecord = (card) => showCard(card, recordLink(card));
