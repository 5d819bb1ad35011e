// Shows what a card says, and searches cards.

import { cardFace, mark } from "./board/face.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { t, term } from "./words.js";

const readingOf = (card) => (card.reading_unverified ? t("unverified", card) : card.reading);

/** For searching only: the same text in any kana, case or width. */
export const fold = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60))
    .replace(/[髙邊邉﨑]/g, (kanji) => "高辺辺崎"["髙邊邉﨑".indexOf(kanji)])
    .replace(/\s/g, "");

/** The cards whose name, reading or text holds what was typed, best first. */
export function searchCards(cards, typed) {
  const wanted = fold(typed);
  const rank = (card) => {
    const names = [card.name, card.reading, ...card.aliases].map(fold);
    if (names.some((name) => name.startsWith(wanted))) return 0;
    if (names.some((name) => name.includes(wanted))) return 1;
    return fold([card.text, card.printed, term(card.kind), ...card.keywords.map(term)].join("/")).includes(wanted) ? 2 : null;
  };
  return [0, 1, 2].flatMap((best) => cards.filter((card) => rank(card) === best));
}

export function cardText(card) {
  const numbers = Object.entries(card.stats).map(([name, value]) => `${term(name)} ${value}`);
  return h(
    ".card-text",
    h("p.quiet", [readingOf(card), term(card.kind), ...numbers, card.printed].filter(Boolean).join(" · ")),
    card.keywords.length > 0 && h("p.keywords", card.keywords.map((keyword) => h("span", mark(keyword), term(keyword)))),
    card.text && h("p", card.text),
    card.invented && h("p", h("span.tag", t("invented"))),
  );
}

export const showCard = (card, ...more) => openDialog(card.name, h(".read", cardFace("span", card), cardText(card)), more);

/** A pile or a hand: the cards that are known, how many are not, and apart, what those may be. `beside(card)` adds a control. @param {((card: any) => HTMLElement) | undefined} [beside] */
export function showZone(title, cards, unseen, maybes = [], beside = undefined) {
  const entry = (sign) => (card) => h("section.listed-card", cardFace("span", card), h("div", h("strong", card.name, sign), cardText(card), beside?.(card)));
  openDialog(
    title,
    cards.map(entry()),
    unseen > 0 && h("p", t("unseen-cards", { count: unseen })),
    !cards.length && !unseen && h("p.quiet", t("nothing-here")),
    maybes.length > 0 && h(".stack.maybes", h("h3", t("may-hold-title")), maybes.map(entry("?"))),
  );
}
