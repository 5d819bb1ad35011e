// The shapes from which cards' pictures are made. Each game registers what draws its kinds of card.

/** @import { FaceCard } from "./face.js" */
import { svg } from "../svg.js";

/**
 * @typedef {Record<string, string | number>} Shape The attributes of one SVG path.
 * @typedef {{size: [width: number, height: number], shapes: Shape[]}} Drawing
 */

/** @type {Map<string, (card: FaceCard) => Drawing>} */
const illustrators = new Map();

/** @type {(kinds: string[], draw: (card: FaceCard) => Drawing) => void} */
export function illustrate(kinds, draw) {
  for (const kind of kinds) illustrators.set(kind, draw);
}

/** @type {(fill: string, ...outlines: string[]) => Shape} */
export const solid = (fill, ...outlines) => ({ fill, d: outlines.join("") });

/** @type {(stroke: string, width: number, ...lines: string[]) => Shape} */
export const line = (stroke, width, ...lines) => ({ fill: "none", stroke, "stroke-width": width, d: lines.join("") });

/** The outline of an ellipse, or with one radius of a circle. @type {(x: number, y: number, across: number, down?: number) => string} */
export const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

/** Moves, scales or turns shapes, by an SVG transform. @type {(transform: string, shapes: Shape[]) => Shape[]} */
export const moved = (transform, shapes) =>
  shapes.map((shape) => ({ ...shape, transform: `${transform} ${shape.transform ?? ""}` }));

/** @param {Drawing} drawing */
export const drawn = ({ size, shapes }) =>
  svg(
    "svg",
    { class: "drawing", viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
    ...shapes.map((shape) => svg("path", shape)),
  );

/** A card's picture, if its game draws that kind. @param {FaceCard} card */
export function drawingOf(card) {
  const draw = illustrators.get(card.kind);
  return draw && drawn(draw(card));
}
