// One side of a Sea Friends table: life as a pile, the friends, the points to deploy, and the sea.

import { h, times } from "../dom.js";
import { t, term } from "../words.js";

const MOST_DRAWN = 16;

function life(side) {
  const count = side.now.deck;
  return h(
    ".life",
    { class: [side.changed((each) => each.deck)], "data-zone": "deck" },
    h("small", term("life")),
    h("b", String(count)),
    h("span.backs", { "aria-hidden": "true" }, times(Math.min(count, MOST_DRAWN), () => h("i"))),
  );
}

function friends(side) {
  const cards = side.now.pile.map((key) => key && side.card(key));
  const chip = (card, index) =>
    h("span", { class: [index >= side.before.pile.length && "fresh", ...(card?.keywords ?? [])] }, card?.name ?? "?");
  const onclick = () => side.show("friends", cards.length, side.now.pile);
  return h(
    "button.friends",
    { onclick, "data-zone": "friends", "data-focus": `${side.seat} friends` },
    h("span.tally", h("b", String(cards.length)), h("small", term("friends"))),
    h("span.chips", cards.map(chip)),
  );
}

function points(side) {
  const onTurn = side.board.turn > 0 && side.board.active === side.seat;
  return onTurn && h("span.counter", { "data-zone": "points" }, h("b", String(side.now.gauges.points)), h("small", t("points-left")));
}

export function drawSide(side) {
  return [h(".strip", side.name(), points(side), side.hand(), life(side)), side.knownHand(), friends(side), side.play()];
}

/** For the recorder: the buttons on each card, and the verbs that take an enemy card next. */
export const recording = { onCard: [["attack", "player"]], attacks: ["attack", "technique"] };
