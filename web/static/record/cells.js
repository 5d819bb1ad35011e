// Cards as small cells to pick from, and which of them are the likeliest.

import { lengthClass } from "../cards.js";
import { h } from "../dom.js";
import { t, term } from "../words.js";
import { lineButton } from "./buttons.js";
import { offerFor, session, setting } from "./session.js";

const MOST_IN_SEVEN_COLUMNS = 35;

const reading = (key) => session.cards[key].reading || session.cards[key].name;
const often = (key) => setting.often[session.cards[key].name] ?? 0;
const isKnown = (seat, key) => session.desk.board[seat].known.includes(key);
const unseenFirst = (keys, compare) => [...keys.filter((key) => !key), ...keys.filter(Boolean).sort(compare)];
const compareReadings = (a, b) => reading(a).localeCompare(reading(b), "ja");

function isFaceUp(seat, key) {
  const side = session.desk.board[seat];
  return side.pile.includes(key) || side.play.some((piece) => piece.card === key);
}

export const byReading = (keys) => unseenFirst(keys, compareReadings);

/** The counts are fixed while the page is open, so no cell moves. */
export const oftenFirst = (keys) => unseenFirst(keys, (a, b) => often(b) - often(a) || compareReadings(a, b));

/** The likeliest few of a large catalogue: known to be held, met in this match, then often played. */
export function shortlist(seat, keys, count) {
  const met = (key) => 2 * isKnown(seat, key) + isFaceUp(seat, key);
  return unseenFirst(oftenFirst(keys), (a, b) => met(b) - met(a)).slice(0, count);
}

/** Every card that this seat's hand could hold. */
export const couldHold = (seat) => [
  ...new Set(session.desk.hands.flatMap((hand) => (hand.seat === seat ? hand.cards.filter(Boolean) : []))),
];

export function cellFace(card) {
  const numbers = Object.values(card.stats).join("/") || (card.label.includes("/") && term(card.kind));
  return [h("b", card.name), numbers && h("small", numbers)];
}

export function cardCell(seat, verb, key) {
  if (!key)
    return lineButton(".cell", [h("b", "?"), h("small", t("unseen"))], offerFor(seat, verb, null), `${seat} ${verb} ?`);
  const card = session.cards[key];
  const marks = [lengthClass(card.name), isFaceUp(seat, key) && "seen", isKnown(seat, key) && "held"];
  return lineButton(".cell", cellFace(card), offerFor(seat, verb, key), `${seat} ${verb} ${card.label}`, {
    class: marks,
  });
}

export function cells(children) {
  const all = children.flat(Infinity).filter(Boolean);
  return h(".cells", { class: [all.length > MOST_IN_SEVEN_COLUMNS && "many"] }, all);
}
