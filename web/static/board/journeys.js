// Which cards went where between two tables. It is only ever used to animate them.

/** @import { Seat, Side, Table } from "./state.js" */
import { SEATS } from "./state.js";

/**
 * @typedef {number | "hand" | "deck" | "pile"} Place A number is a piece's id.
 * @typedef {{seat: Seat, card: string | null, from: Place, to: Place}} Journey
 * @typedef {{card: string | null, place: Place}} FaceUp
 */

/** The face-up cards of one side that the other lacks. @type {(side: Side, other: Side) => FaceUp[]} */
function only(side, other) {
  const pile = [...side.pile];
  for (const card of other.pile) if (pile.includes(card)) pile.splice(pile.indexOf(card), 1);
  const pieces = side.play.filter(({ id, card }) => !other.play.some((each) => each.id === id && each.card === card));
  return [
    ...pieces.map(({ id, card }) => ({ card, place: id })),
    ...pile.map((card) => ({ card, place: /** @type {Place} */ ("pile") })),
  ];
}

/**
 * Tables do not say which hidden zone a card came from, so it is the hand if the counts allow.
 * @param {Side} earlier
 * @param {Side} later
 * @param {boolean} turnsOver Whether the game often turns the deck's top card onto the pile.
 */
function ofSide(earlier, later, turnsOver) {
  const [left, came] = [only(earlier, later), only(later, earlier)];
  const gained = { hand: later.hand - earlier.hand, deck: later.deck - earlier.deck };
  /** @type {Omit<Journey, "seat">[]} */
  const journeys = [];
  /** @type {(place: Place, way: number) => Place} */
  const hiddenEnd = (place, way) => {
    const isOfDeck = way * gained.deck > 0 && way * gained.hand <= 0 && turnsOver && place === "pile";
    const zone = isOfDeck ? "deck" : "hand";
    gained[zone] -= way;
    return zone;
  };
  for (const { card, place } of came) {
    const at = left.findIndex((each) => each.card === card);
    journeys.push({ card, from: at < 0 ? hiddenEnd(place, -1) : left.splice(at, 1)[0].place, to: place });
  }
  for (const { card, place } of left) journeys.push({ card, from: place, to: hiddenEnd(place, 1) });
  /** @type {[Place, Place]} */
  const [from, to] = gained.hand > 0 ? ["deck", "hand"] : ["hand", "deck"];
  return [...journeys, ...Array.from({ length: Math.abs(gained.hand) }, () => ({ card: null, from, to }))];
}

/** @type {(earlier: Table, later: Table, turnsOver: boolean) => Journey[]} */
export const journeysBetween = (earlier, later, turnsOver) =>
  SEATS.flatMap((seat) => ofSide(earlier[seat], later[seat], turnsOver).map((journey) => ({ ...journey, seat })));
