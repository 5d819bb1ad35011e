// Draws a move over the board: a ring on the card that makes it, and an arrow to where it goes.

/** @import { MoveJson } from "#server" */
import { fill, h } from "../dom.js";
import { required } from "../required.js";
import { svg } from "./svg.js";

/**
 * @typedef {{move: MoveJson, kind: "better" | "played", label: string}} Arrow
 * @typedef {{x: number, y: number, width: number, height: number}} Box Its centre, and its size.
 */

const [board, layer] = [required("board"), required("arrows")];
const HEAD = 11;
/** @type {Arrow[]} */
let shown = [];

/** The box in which an element comes to rest, however it is moving now. @param {HTMLElement} element @returns {Box} */
function boxOf(element) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const box = { x: width / 2 + 1, y: height / 2 + 1, width, height };
  for (let at = element; at !== board && at.offsetParent instanceof HTMLElement; at = at.offsetParent) {
    box.x += at.offsetLeft;
    box.y += at.offsetTop;
  }
  return box;
}

/** @param {MoveJson} move @returns {(HTMLElement | null)[]} */
function endsOf({ seat, verb, on: [thing, target] }) {
  /** @type {(selector: string) => HTMLElement | null} */
  const find = (selector) => board.querySelector(selector);
  const piece = (/** @type {unknown} */ id) => (typeof id === "number" ? find(`[data-piece="${id}"] .card`) : null);
  const [own, enemy] = [`[data-seat=${seat}]`, `.side:not([data-seat=${seat}])`];
  if (typeof thing === "number") {
    const goal = target ? find(`${enemy} [data-place=deck]`) : find(`${own} [data-track="${verb}"]`);
    return [piece(thing), typeof target === "number" ? piece(target) : goal];
  }
  if (!thing) return [find(`${own} .leader.${verb || "none"}`), null];
  const held = find(`${own} .hand .certain[data-key="${CSS.escape(thing)}"]`);
  const zone = held?.querySelector(".stat") ? ".play" : "[data-place=pile]";
  return [held, verb === "choose" ? null : (find(`${own} .${verb}s`) ?? find(`${own} ${zone}`))];
}

/** @type {(from: Box, to: Box) => SVGElement[]} */
function shaft(from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  const start = Math.min(from.width / 2 / Math.abs(across), from.height / 2 / Math.abs(down)) * length;
  const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  const tip = Math.max(length - Math.min(to.height / 4, 16), start + 2 * HEAD);
  return [
    svg("path", { class: "shaft", transform, d: `M${start} 0H${tip - HEAD}` }),
    svg("path", { class: "head", transform, d: `M${tip} 0l${-1.5 * HEAD} ${-HEAD}v${2 * HEAD}z` }),
  ];
}

/** @param {Arrow} arrow */
function figure({ move, kind }) {
  const [from, to] = endsOf(move).map((element) => element && boxOf(element));
  if (!from) return [];
  const [width, height] = [from.width + 6, from.height + 6];
  const ring = svg("rect", { x: from.x - width / 2, y: from.y - height / 2, width, height, rx: 8 });
  return [svg("g", { class: kind }, ring, ...(to ? shaft(from, to) : []))];
}

function draw() {
  const labels = shown.filter(({ label }) => label).map(({ kind, label }) => h("p", { class: [kind] }, label));
  fill(layer, shown.length > 0 && [svg("svg", {}, ...shown.flatMap(figure)), labels]);
}

/** @param {Arrow[]} arrows */
export function showArrows(arrows) {
  shown = arrows;
  draw();
}

new ResizeObserver(draw).observe(board);
