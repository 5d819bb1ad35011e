// Where a move begins and ends on a board. A card that leaves a hand or a deck is given an empty place to go to.

/** @import { MoveJson } from "#server" */
import { h } from "../dom.js";

/** @typedef {HTMLElement | null} End */

/** Verbs that name a card and do not move it. */
const POINTING = ["choose", "ability"];
const FADE = 12; // The end of a hand fades out over about this many pixels.

/** Takes away the room that `endsOf` has made. @param {HTMLElement} board */
export function clearEnds(board) {
  for (const place of board.querySelectorAll(".vacant")) place.remove();
  for (const each of board.querySelectorAll(".foremost, .involved")) each.classList.remove("foremost", "involved");
}

/** An empty place in a row of cards. Two moves into one row share it. @param {End} row @returns {End} */
function vacancyIn(row) {
  if (row && !row.querySelector(".vacant"))
    row.insertBefore(h("span.vacant", h("span")), row.querySelector(":scope > small")); // Before a hand's maybes.
  return inSight(row?.querySelector(".vacant") ?? null)?.querySelector("span") ?? null;
}

/** Brings a place to the front of a hand that is too long to show whole. @param {End} place @returns {End} */
function inSight(place) {
  const hand = place?.closest(".hand");
  if (place && hand?.clientWidth && place.offsetLeft + place.offsetWidth > hand.clientWidth - FADE)
    place.classList.add("foremost");
  return place;
}

/** @type {(board: HTMLElement, move: MoveJson) => End[]} */
export function endsOf(board, { seat, verb, supposed, on: [thing, target] }) {
  /** @type {(selector: string) => End} */
  const find = (selector) => board.querySelector(selector);
  const own = (/** @type {string} */ selector) => find(`.side[data-seat=${seat}] ${selector}`);
  const piece = (/** @type {number} */ id) => find(`[data-piece="${id}"] .card`);
  if (typeof thing === "number") {
    if (typeof target === "number") return [piece(thing), piece(target)];
    const enemysDeck = find(`.side:not([data-seat=${seat}]) [data-place=deck]`);
    const track = `[data-track="${verb}"]`;
    return [piece(thing), target ? enemysDeck : (own(`${track} i:not(.stamped)`) ?? own(track))];
  }
  if (verb === "draw") return [own("[data-place=deck]"), vacancyIn(own(".hand"))];
  if (verb === "mulligan") return [own(".hand")];
  const goal = () => vacancyIn(own(`.${verb}s .spines`) ?? own(".play"));
  if (!thing && supposed) return [own(".hand .back"), goal()];
  if (!thing) return [own(`.leader.${verb || "none"}`)];
  const held = inSight(own(`.hand .certain[data-key="${CSS.escape(thing)}"]`));
  if (POINTING.includes(verb)) return [held];
  return [held ?? own("[data-place=hand]"), goal()];
}
