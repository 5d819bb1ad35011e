// Cards as small cells to pick from, and which of them are the likeliest.

import { faceOf } from "../board/face.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { action, moveButton } from "./buttons.js";
import { recording, session, setting } from "./session.js";

const reading = (key) => session.cards[key].reading || session.cards[key].name;
const often = (key) => setting.often[session.cards[key].name] ?? 0;
const isKnown = (seat, key) => session.desk.board[seat].known.includes(key);
const unseenFirst = (keys, compare) => [...keys.filter((key) => !key), ...keys.filter(Boolean).sort(compare)];
const compareReadings = (a, b) => reading(a).localeCompare(reading(b), "ja");

function faceUp(seat, key) {
  const { pile, play } = session.desk.board[seat];
  return [...pile, ...play.map((piece) => piece.card)].filter((each) => each === key).length;
}

export const byReading = (keys) => unseenFirst(keys, compareReadings);

/** The counts are fixed while the page is open, so no cell moves. */
export const oftenFirst = (keys) => unseenFirst(keys, (a, b) => often(b) - often(a) || compareReadings(a, b));

/** Known to be held; then met in this match, with a copy left; then this player's habit; then anyone's. */
export function likeliestFirst(seat, keys) {
  const met = (key) => (isKnown(seat, key) ? 2 : faceUp(seat, key) >= recording.copies ? -1 : Math.sign(faceUp(seat, key)));
  const usual = (key) => setting.usual[seat][session.cards[key].name] ?? 0;
  return unseenFirst(oftenFirst(keys), (a, b) => met(b) - met(a) || usual(b) - usual(a));
}

/** Every card that this seat's hand could hold. */
export const couldHold = (seat) => [
  ...new Set(session.desk.hands.flatMap((hand) => (hand.seat === seat ? hand.cards.filter(Boolean) : []))),
];

/** A cell that does something other than record a line. */
export function pickCell(card, onclick, attributes = {}) {
  const { classes, label, content } = faceOf(card);
  return action(content, onclick, { class: ["cell", ...classes], "aria-label": label, "data-card": card.label, ...attributes });
}

export function cardCell(seat, verb, key) {
  if (!key) return moveButton(".cell", [h("b", "?"), h("small", t("unseen"))], [seat, verb, null]);
  const { classes, label, content } = faceOf(session.cards[key]);
  return moveButton(".cell", content, [seat, verb, key], {
    class: [...classes, isKnown(seat, key) && "held"],
    "aria-label": label,
  });
}
