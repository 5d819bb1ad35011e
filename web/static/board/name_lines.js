// Fits a name to a card's face. It is narrowed, as on printed cards, and breaks only between its words.

import { svg } from "../svg.js";

const EM = 12; // The size at which a narrowed line is laid out, before it is scaled to the card.
const [ALWAYS_FITS, MOST_ON_ONE_LINE, MOST_ON_A_LINE] = [3, 8, 10]; // In ems.
// The last letter of a word: a space, a dot or a particle; one before a bracket; or where kanji and katakana meet.
const WORD_END =
  /[\s・=＝、,-](?=\S)|\p{sc=Hira}(?=[\p{sc=Han}\p{sc=Kana}])|.(?=[（(])|\p{sc=Han}(?=\p{sc=Kana})|[\p{sc=Kana}ー](?=\p{sc=Han})/gu;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `700 ${EM}px ${getComputedStyle(document.body).fontFamily}`;

/** @param {string} text */
const emsOf = (text) => ruler.measureText(text).width / EM;

/** @param {string} text */
function shortened(text) {
  const letters = [...text];
  const room = Math.floor((letters.length * MOST_ON_A_LINE) / emsOf(text));
  return room < letters.length ? `${letters.slice(0, room - 1).join("")}…` : text;
}

/** One line, or the two that are nearest in length. @param {string} name */
function linesOf(name) {
  const words = name.replace(WORD_END, "$&\n").split("\n");
  if (words.length === 1 || emsOf(name) <= MOST_ON_ONE_LINE) return [name];
  const ways = words.slice(1).map((_, at) => [words.slice(0, at + 1).join(""), words.slice(at + 1).join("")]);
  const longer = (/** @type {string[]} */ lines) => Math.max(...lines.map(emsOf));
  return ways.reduce((best, way) => (longer(way) < longer(best) ? way : best));
}

/** @param {string} text */
function narrowable(text) {
  const ems = emsOf(text);
  const box = { width: `${ems}em`, viewBox: `0 0 ${ems * EM} ${EM * 1.1}`, preserveAspectRatio: "none" };
  return svg("svg", box, svg("text", { y: EM * 0.92, textLength: ems * EM, lengthAdjust: "spacingAndGlyphs" }, text));
}

/** @type {(name: string) => (string | SVGElement)[]} */
export const nameLines = (name) => (emsOf(name) <= ALWAYS_FITS ? [name] : linesOf(name).map(shortened).map(narrowable));
