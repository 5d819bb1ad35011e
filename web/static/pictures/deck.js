// A picture of the list that is in the deck builder.

/** @import { CardJson, CatalogueJson } from "#server" */
import { cardFace } from "../board/face.js";
import { listed } from "../deck.js";
import { embedded, h } from "../dom.js";
import { required } from "../required.js";
import { t } from "../words.js";
import { offer } from "./offering.js";
import { posterOf } from "./poster.js";
import { pictureOf, stylesOf } from "./rendering.js";

const [ROOM_ACROSS, ROOM_DOWN, GAP, SHAPE, WIDEST] = [1520, 700, 14, 1.32, 250];
const MOST_CARDS = 60;

/** @type {CatalogueJson} */
const { game, leader, kinds, cards } = embedded("catalogue");
const button = required("picture-deck");

/** The width of the largest cards of which this many fit. @param {number} count */
function widthFor(count) {
  /** @param {number} rows */
  const inRows = (rows) => Math.min(ROOM_ACROSS / Math.ceil(count / rows) - GAP, (ROOM_DOWN / rows - GAP) / SHAPE);
  return Math.floor(Math.min(WIDEST, Math.max(...[1, 2, 3, 4, 5].map(inRows))));
}

/** The leader first, and then each kind from its weakest card up. @type {(a: CardJson, b: CardJson) => number} */
function inOrder(a, b) {
  const place = (/** @type {CardJson} */ { kind }) => (kind === leader ? -1 : Object.keys(kinds).indexOf(kind));
  return place(a) - place(b) || (Object.values(a.stats)[0] ?? 0) - (Object.values(b.stats)[0] ?? 0);
}

/** @param {string} title */
function poster(title) {
  /** @type {Record<string, unknown> & {cards: {name: string, kind: string, count: number}[]}} */
  const list = listed();
  /** @param {CardJson} card */
  const copies = ({ name, kind }) =>
    kind === leader
      ? Number(list[leader] === name)
      : (list.cards.find((each) => each.name === name && each.kind === kind)?.count ?? 0);
  const held = cards.filter(copies).sort(inOrder);
  const shown = held
    .slice(0, MOST_CARDS)
    .map((card) => h(".copies", cardFace("span", card), copies(card) > 1 && h("b", `×${copies(card)}`)));
  const spread = h(".spread", { class: [game] }, shown);
  spread.style.setProperty("--short", `${widthFor(shown.length)}px`);
  spread.style.setProperty("--long", `${widthFor(shown.length) * SHAPE}px`);
  const about = [
    button.dataset.game,
    t("picture.cards", { count: list.cards.reduce((sum, { count }) => sum + count, 0) }),
    held.length > MOST_CARDS && t("picture.more", { count: held.length - MOST_CARDS }),
    held.some(({ invented }) => invented) && t("invented-cards"),
  ];
  return posterOf([title], about.filter(Boolean), spread);
}

button.addEventListener("click", () => {
  const typed = /** @type {HTMLInputElement | null} */ (document.querySelector("#about [name=name]"))?.value.trim();
  const title = typed || embedded("deck").name || t("deck-untitled");
  offer(t("picture.of-deck"), title, async () => pictureOf(poster(title), await stylesOf("board", `games/${game}`)));
});
