// What a player brings to a match: a deck, its name and a leader, as the values of header lines.

/** @import { Seat } from "../board/state.js" */
import { keep, recall } from "../kept.js";
import { unquoted } from "../seating.js";
import { mySeat } from "./my_seat.js";
import { recorderState } from "./recorder_state.js";
import { amendment, onChange, submit } from "./session.js";
import { setting } from "./setting.js";

/** @typedef {Record<string, string>} DeckChoice */

const PARTS = ["deck", "archetype", setting.leader].filter(Boolean);
const storageKey = (/** @type {Seat} */ seat) => `kit:${setting.game}:${recorderState().players[seat]}`;
const pairingKey = (/** @type {Seat} */ seat) => `pairing-${storageKey(seat)}`;
const pairing = () => ["event", "date", "round"].map((key) => recorderState().header[key]).join();

let wasShown = false; // Whether this page has shown the set-up, and so any choice that stands in.
let isStored = false; // Whether this page has stored my choice.

/** @type {(seat: Seat) => DeckChoice} */
const stored = (seat) =>
  Object.fromEntries(PARTS.map((part) => [part, recorderState().header[`${part} ${seat}`] ?? ""]));

/** @type {(seat: Seat) => DeckChoice | null} */
export const lastDeckChoice = (seat) => (seat === mySeat() ? recall(storageKey(seat)) : null);

/** What I last chose in this tournament pairing. @type {(seat: Seat) => {match: string, choice: DeckChoice} | null} */
function chosenInPairing(seat) {
  const kept = setting.inTournament && seat === mySeat() && recall(pairingKey(seat));
  return kept?.pairing === pairing() ? kept : null;
}

/**
 * Gives a seat's choice, with my last one standing in for what the match lacks. A tournament has its own record
 * of decks, which a scorer may not see, so there a deck is reused only within a pairing.
 * @type {(seat: Seat) => DeckChoice}
 */
function withLastChoice(seat) {
  const [choice, last] = [stored(seat), lastDeckChoice(seat)];
  if (!last) return choice;
  // A list that is hidden from the scorer shows only as a size.
  const hasDeck = choice.deck || choice.archetype || recorderState().header[`size ${seat}`];
  const reused = setting.inTournament ? chosenInPairing(seat)?.choice : last;
  const leader = choice[setting.leader];
  const fits = reused && !hasDeck && (!leader || unquoted(leader) === unquoted(reused[setting.leader]));
  if (fits) return reused;
  return setting.leader ? { ...choice, [setting.leader]: leader || last[setting.leader] } : choice;
}

/** Gives the deck choice to show for a seat. @type {(seat: Seat) => DeckChoice} */
export const deckChoiceOf = (seat) => (recorderState().first ? stored(seat) : withLastChoice(seat));

/**
 * Submits lines of the header. `expects` has their present values: while those hold, another device's change is
 * no reason to ask the scorer about these.
 * @param {Record<string, string>} values By key.
 */
export function setInHeader(values) {
  const keys = Object.keys(values);
  const expects = Object.fromEntries(keys.map((key) => [key, recorderState().header[key] ?? ""]));
  submit({ ...amendment(...keys.map((key) => `${key}: ${values[key]}`)), expects });
}

/** Stores the deck choice that is shown, with any changes, and remembers my own. @type {(seat: Seat, changes?: DeckChoice) => void} */
export function storeDeckChoice(seat, changes = {}) {
  const [was, choice] = [stored(seat), { ...deckChoiceOf(seat), ...changes }];
  const plain = (/** @type {DeckChoice} */ values, /** @type {string} */ part) =>
    part === "deck" ? values[part] : unquoted(values[part]);
  const changed = PARTS.filter((part) => plain(choice, part) !== plain(was, part));
  if (seat === mySeat()) {
    isStored = true;
    // A match that lacks my list must not make the phone forget it.
    keep(storageKey(seat), choice.deck ? choice : { ...choice, ...lastDeckChoice(seat), ...changes });
    if (setting.inTournament) keep(pairingKey(seat), { pairing: pairing(), match: setting.id, choice });
  }
  if (changed.length) setInHeader(Object.fromEntries(changed.map((part) => [`${part} ${seat}`, choice[part]])));
}

/** If another device begins the match, stores the choice that this one showed, or made earlier in the pairing. */
function storeOnceBegun() {
  const me = recorderState() && mySeat();
  if (!me || isStored) return;
  const { first, outcome } = recorderState();
  wasShown ||= !first;
  const earlier = chosenInPairing(me);
  const isOwed = wasShown || (earlier && earlier.match !== setting.id);
  if (first && !outcome && isOwed) storeDeckChoice(me, withLastChoice(me));
}

onChange(storeOnceBegun);
