// The shapes of a chance chart, which the replay page and a result's picture share.

import { turnStartsOf } from "../steps.js";
import { svg } from "../svg.js";

/**
 * @param {number[]} chances Seat A's, at the set-up and after each step.
 * @param {(step: number) => number} across
 * @param {(chance: number) => number} down
 */
export function chancePaths(chances, across, down) {
  const [left, right] = [across(0), across(chances.length - 1)];
  const line = chances.map((chance, step) => `${across(step)} ${down(chance)}`).join("L");
  return [
    svg("path", { class: "area", "data-seat": "B", d: `M${left} ${down(1)}L${line}V${down(1)}z` }),
    svg("path", { class: "area", "data-seat": "A", d: `M${left} ${down(0)}L${line}V${down(0)}z` }),
    svg("path", { class: "even", d: `M${left} ${down(0.5)}H${right}` }),
    svg("path", { class: "course", d: `M${line}` }),
  ];
}

/**
 * The steps at which to label a turn. One that would crowd the label before it is left out.
 * @type {(boards: {turn: number}[], across: (step: number) => number, room: number) => number[]}
 */
export function turnTicks(boards, across, room) {
  /** @type {number[]} */
  const ticks = [];
  for (const step of turnStartsOf(boards)) {
    if (!ticks.length || across(step) - across(ticks[ticks.length - 1]) >= room) ticks.push(step);
  }
  return ticks;
}
