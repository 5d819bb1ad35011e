// Kite Fight on the screen: the height reached, and the sky.

import { h } from "../dom.js";
import { term } from "../words.js";

export function drawHalf(half) {
  const height = h("span.tally.height", h("b", String(half.now.gauges.height)), h("small", term("height")));
  return [half.handCards(), half.row("strip", half.player(), height, half.heap("hand")), half.play()];
}

export const recording = { onCard: [["climb"]], attacks: ["duel"], copies: 4, handlers: {} };
