// Draws a card, and shows what it says.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { short, t, term } from "./words.js";

function statChip(card, name, now) {
  const change = Math.sign(now - card.stats[name]);
  return h(
    "span.stat",
    { class: [name, change > 0 && "raised", change < 0 && "lowered"] },
    h("i", change ? "▼▲"[(change + 1) / 2] : short(name)),
    String(now).replace("-", "−"),
  );
}

export const lengthClass = (name) => (name.length > 6 ? "longest" : name.length > 3 && "long");

/** A card as a button. `piece` is its state in play, if it is in play. */
export function cardFace(card, piece = null, attributes = {}) {
  const stats = Object.entries(piece?.stats ?? card.stats);
  const spoken = [
    card.name,
    ...stats.map(([name, now]) => `${term(name)} ${now}`),
    ...card.keywords.map(term),
    piece?.resting && t("resting"),
    piece?.acted && t("acted"),
    card.invented && t("invented-short"),
  ];
  return h(
    "button.card",
    {
      type: "button",
      class: [card.kind, lengthClass(card.name), piece?.resting && "resting", piece?.acted && "acted", ...card.keywords],
      "aria-label": spoken.filter(Boolean).join(", "),
      ...attributes,
    },
    h("span.name", card.name),
    card.keywords.length > 0 && h("span.keywords", card.keywords.map((keyword) => h("span", { class: [keyword] }, short(keyword)))),
    card.invented && h("span.invented", t("invented-short")),
    stats.length ? h("span.stats", stats.map(([name, now]) => statChip(card, name, now))) : h("span.kind", term(card.kind)),
  );
}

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
    return fold([card.text, term(card.kind), ...card.keywords.map(term)].join("/")).includes(wanted) ? 2 : null;
  };
  return [0, 1, 2].flatMap((best) => cards.filter((card) => rank(card) === best));
}

export function cardText(card) {
  const numbers = Object.entries(card.stats).map(([name, value]) => `${term(name)} ${value}`);
  return h(
    ".card-text",
    h("p.quiet", [readingOf(card), term(card.kind), ...numbers, ...card.keywords.map(term)].filter(Boolean).join(" · ")),
    card.text && h("p", card.text),
    card.invented && h("p", h("span.tag", t("invented"))),
  );
}

export const showCard = (card) => openDialog(card.name, cardText(card));

/** A pile or a hand: the cards that are known, how many are not, and apart, what those may be. */
export function showZone(title, cards, unseen, maybes = []) {
  const entry = (mark) => (card) => h("section", h("strong", card.name, mark), cardText(card));
  openDialog(
    title,
    cards.map(entry()),
    unseen > 0 && h("p", t("unseen-cards", { count: unseen })),
    !cards.length && !unseen && h("p.quiet", t("nothing-here")),
    maybes.length > 0 && h(".stack.maybes", h("h3", t("may-hold-title")), maybes.map(entry("?"))),
  );
}
