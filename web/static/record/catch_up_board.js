// What a touch on the board does while it is being made to match the real table.

/** @import { Controls, Piece, Seat } from "../board/state.js" */
import { showCard } from "../cards.js";
import { byId } from "../dom.js";
import { shownTable, undoTouch, want, wanted } from "./catch_up_draft.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { redraw } from "./session.js";
import { setting } from "./setting.js";

/**
 * @typedef {object} Spot The part of the board that was last touched, for which the tray offers choices.
 * @property {Seat} seat
 * @property {string} zone `hand`, `deck`, or what the game calls its pile or its cards in play.
 * @property {string} [word] What the board calls that zone.
 * @property {boolean} [isNaming] Whether the next card tapped names an unseen card of the pile.
 * @property {Piece} [piece] A card that the touch has just turned.
 */

const { play, pile } = setting.zones;
const UNSEEN = "?";

/** @type {Spot | null} */
let touched = null;

/** Until anything is touched, the tray offers new cards for the player whose turn was missed. @returns {Spot} */
export const spot = () => touched ?? { seat: recorderState().acting || "A", zone: play };

/** @param {Spot | null} next */
export function moveSpot(next) {
  touched = next;
  byId("tray")?.scrollTo(0, 0);
  redraw();
}

export function forgetSpot() {
  touched = null;
}

const nameOf = (/** @type {string | null} */ key) => (key ? recorderCards()[key].name : UNSEEN);
const namesOf = (/** @type {Piece[]} */ pieces) => pieces.map(({ card }) => nameOf(card));
const pileOf = (/** @type {Seat} */ seat) => shownTable()[seat].pile.map(nameOf);
const restingAmong = (/** @type {Piece[]} */ pieces) => namesOf(pieces.filter(({ resting }) => resting));

/** A named card takes the place of an unseen one that was tapped, or was only worked out. @type {(seat: Seat, name: string) => string[]} */
function pileWith(seat, name) {
  const [names, recorded] = [pileOf(seat), recorderState().board[seat].pile];
  const isGuessed = names.filter((each) => each === UNSEEN).length > recorded.filter((key) => !key).length;
  if ((isGuessed || spot().isNaming) && name !== UNSEEN) names.splice(names.lastIndexOf(UNSEEN), 1);
  return [...names, name];
}

/** @type {(seat: Seat, zone: string, name?: string) => void} */
export function addCard(seat, zone, name = UNSEEN) {
  const names = zone === pile ? pileWith(seat, name) : [...namesOf(shownTable()[seat].play), name];
  touched = { seat, zone };
  want(seat, { [zone]: names });
}

/** Adds unseen cards to a pile, or takes its latest cards out. @type {(seat: Seat, size: number) => void} */
export function setPileSize(seat, size) {
  const names = pileOf(seat);
  want(seat, { [pile]: Array.from({ length: size }, (_, at) => names[at] ?? UNSEEN) });
}

/** @type {(seat: Seat, at: number) => void} */
export function takeFromPile(seat, at) {
  touched = { seat, zone: pile };
  want(seat, { [pile]: pileOf(seat).filter((_, place) => place !== at) });
}

/** @type {(seat: Seat, piece: Piece) => void} */
function turnCard(seat, piece) {
  const pieces = shownTable()[seat].play.map((each) =>
    each.id === piece.id ? { ...each, resting: !each.resting } : each,
  );
  moveSpot({ seat, zone: play, piece });
  want(seat, { [play]: namesOf(pieces), rested: restingAmong(pieces) });
}

/**
 * Takes the card that was just turned off the table. It was touched for this, so the turning is taken back.
 * @type {(seat: Seat, piece: Piece, toPile: boolean) => void}
 */
export function removeCard(seat, piece, toPile) {
  const [{ play: pieces }, oldPile] = [shownTable()[seat], pileOf(seat)];
  const isSame = (/** @type {Piece} */ each) => each.card === piece.card && each.resting !== piece.resting;
  const gone = pieces.find(({ id }) => id === piece.id) ?? pieces.find(isSame);
  const left = pieces.filter((each) => each !== gone);
  touched = { seat, zone: play };
  undoTouch();
  const pinned = wanted()[seat];
  want(seat, {
    [play]: namesOf(left),
    ...("rested" in pinned && { rested: restingAmong(left) }),
    // A pile that has not been touched is left to the search, which may have more to put there.
    ...((pile in pinned || !toPile) && { [pile]: toPile ? [...oldPile, nameOf(piece.card)] : oldPile }),
  });
}

/** @type {(seat: Seat, zone: string) => boolean} */
const isAt = (seat, zone) => spot().seat === seat && spot().zone === zone && !spot().piece;

/** @type {Controls} */
export const catchUpControls = {
  piece: (piece, seat) => ({
    onTap: () => turnCard(seat, piece),
    attributes: { "aria-pressed": String(spot().piece?.id === piece.id), "data-answer": undefined },
  }),
  leader(seat) {
    const key = shownTable()[seat].leader;
    const onTap = () => key && showCard(recorderCards()[key]);
    return { onTap, marks: ["unusable"], attributes: { "data-line": undefined } };
  },
  emptyPlace: (seat) => ({ onTap: () => moveSpot({ seat, zone: play }), isChosen: isAt(seat, play) }),
  zone(seat, name) {
    const zone = [pile, "hand"].includes(name) ? name : "deck"; // A game may have its own word for the deck.
    return { onTap: () => moveSpot({ seat, zone, word: name }), isChosen: isAt(seat, zone) };
  },
  track(seat, name, value) {
    if (spot().piece) touched = { seat: spot().seat, zone: play };
    want(seat, { [name]: value });
  },
};
