// One side of a Kite Fight table: the height reached, and the sky.

import { h } from "../dom.js";
import { term } from "../words.js";

export function drawSide(side) {
  const height = h("span.counter.height", h("b", String(side.now.gauges.height)), h("small", term("height")));
  return [h(".strip", side.name(), height, side.hand()), side.knownHand(), side.play()];
}

export const recording = { onCard: [["climb"]], attacks: ["duel"] };
