// Draws a move over the board: a ring on the card that makes it, and an arrow to where it goes.

/** @import { MoveJson } from "#server" */
import { fill, h } from "../dom.js";
import { required } from "../required.js";
import { svg } from "../svg.js";
import { clearEnds, endsOf } from "./move_ends.js";

/**
 * @typedef {{move: MoveJson, kind: "better" | "played", label: string}} Arrow
 * @typedef {{x: number, y: number, width: number, height: number}} Box Its centre, and its size.
 */

const HEAD = 8;

/** The box in which an element comes to rest, however it is moving now. @type {(board: HTMLElement, element: HTMLElement) => Box} */
function boxOf(board, element) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const box = { x: width / 2 + 1, y: height / 2 + 1, width, height };
  for (let at = element; at !== board && at.offsetParent instanceof HTMLElement; at = at.offsetParent) {
    box.x += at.offsetLeft;
    box.y += at.offsetTop;
  }
  return box;
}

/** @type {(from: Box, to: Box) => SVGElement[]} */
function shaft(from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  if (!length) return []; // A picture that is hidden has no size.
  const toEdge = (/** @type {Box} */ { width, height }) =>
    Math.min(width / 2 / Math.abs(across), height / 2 / Math.abs(down)) * length;
  const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  const tip = length - toEdge(to); // It stops at the target, whose name and numbers must stay readable.
  const start = Math.min(toEdge(from), tip - 1.5 * HEAD);
  return [
    svg("path", { class: "shaft", transform, d: `M${start} 0H${tip - HEAD}` }),
    svg("path", { class: "head", transform, d: `M${tip} 0l${-1.5 * HEAD} ${-HEAD}v${2 * HEAD}z` }),
  ];
}

/** @type {(kind: Arrow["kind"], ends: (Box | null)[]) => SVGElement[]} */
function figure(kind, [from, to]) {
  if (!from) return [];
  const [width, height] = [from.width + 6, from.height + 6];
  const ring = svg("rect", { x: from.x - width / 2, y: from.y - height / 2, width, height, rx: 8 });
  return [svg("g", { class: kind }, ring, ...(to ? shaft(from, to) : []))];
}

/** @type {(board: HTMLElement, layer: HTMLElement, arrows: Arrow[]) => void} */
function draw(board, layer, arrows) {
  clearEnds(board);
  if (!arrows.length || !board.isConnected) return void fill(layer);
  const ends = () => arrows.map(({ move }) => endsOf(board, move));
  // A picture of the board shows only the rows that are involved, and a row must be shown to be measured.
  for (const end of ends().flat()) end?.closest(".side > *")?.classList.add("involved");
  const boxes = ends().map((pair) => pair.map((end) => end && boxOf(board, end)));
  const labels = arrows.filter(({ label }) => label).map(({ kind, label }) => h("p", { class: [kind] }, label));
  fill(layer, svg("svg", {}, ...arrows.flatMap(({ kind }, at) => figure(kind, boxes[at]))), labels);
}

/**
 * Gives the function that shows arrows in a layer that lies over a board. They follow the board's size.
 * @type {(board: HTMLElement, layer: HTMLElement) => (arrows: Arrow[]) => void}
 */
export function arrowsOver(board, layer) {
  /** @type {Arrow[]} */
  let shown = [];
  const drawSoon = () => requestAnimationFrame(() => draw(board, layer, shown)); // Drawing may resize the board.
  new ResizeObserver(drawSoon).observe(board);
  return (arrows) => {
    shown = arrows;
    draw(board, layer, shown);
    if (!board.isConnected) drawSoon();
  };
}

export const showArrows = arrowsOver(required("board"), required("arrows"));
