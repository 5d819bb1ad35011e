// What a player brings to a match: a deck, its name and a leader, as the values of header lines.

/** @import { Seat } from "../board/state.js" */
import { keep, recall } from "../kept.js";
import { unquoted } from "../seating.js";
import { mySeat } from "./my_seat.js";
import { recorderState } from "./recorder_state.js";
import { amendment, submit } from "./session.js";
import { setting } from "./setting.js";

/** @typedef {Record<string, string>} DeckChoice */

const PARTS = ["deck", "archetype", setting.leader].filter(Boolean);
const storageKey = (/** @type {Seat} */ seat) => `kit:${setting.game}:${recorderState().players[seat]}`;

/** @type {(seat: Seat) => DeckChoice} */
const stored = (seat) =>
  Object.fromEntries(PARTS.map((part) => [part, recorderState().header[`${part} ${seat}`] ?? ""]));

/** @type {(seat: Seat) => DeckChoice | null} */
export const lastDeckChoice = (seat) => (seat === mySeat() ? recall(storageKey(seat)) : null);

/**
 * Gives the deck choice to show for a seat.
 * Until play begins, my last choice stands in for one that the match lacks. A tournament has its own
 * record of decks, which a scorer may not see, so there only the leader is reused.
 * @type {(seat: Seat) => DeckChoice}
 */
export function deckChoiceOf(seat) {
  // A list that is hidden from the scorer shows only as a size.
  const isKnown = [...Object.values(stored(seat)), recorderState().header[`size ${seat}`]].some(Boolean);
  const [choice, last] = [stored(seat), !recorderState().first && lastDeckChoice(seat)];
  if (!last) return choice;
  if (!setting.inTournament && !isKnown) return last;
  return setting.leader ? { ...choice, [setting.leader]: choice[setting.leader] || last[setting.leader] } : choice;
}

/** Stores the deck choice that is shown, with any changes, and remembers my own. @type {(seat: Seat, changes?: DeckChoice) => void} */
export function storeDeckChoice(seat, changes = {}) {
  const [was, choice] = [stored(seat), { ...deckChoiceOf(seat), ...changes }];
  const plain = (/** @type {DeckChoice} */ values, /** @type {string} */ part) =>
    part === "deck" ? values[part] : unquoted(values[part]);
  const lines = PARTS.filter((part) => plain(choice, part) !== plain(was, part)).map(
    (part) => `${part} ${seat}: ${choice[part]}`,
  );
  // A match that lacks my list must not make the phone forget it.
  if (seat === mySeat())
    keep(storageKey(seat), choice.deck ? choice : { ...choice, ...lastDeckChoice(seat), ...changes });
  if (lines.length) submit(amendment(...lines));
}
