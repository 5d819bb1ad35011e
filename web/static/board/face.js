// A card's face, drawn from its data. cards.css and the game's styles give it its size and colours.

/** @import { CardJson } from "#server" */
/** @import { Piece } from "./state.js" */
import { h } from "../dom.js";
import { short, t, term } from "../words.js";
import { drawingOf } from "./drawing.js";
import { nameLines } from "./name_lines.js";
import { photoOf } from "./photos.js";
import { doubtsOf, isKnown, unknownLabel } from "./unknown.js";

/** @typedef {Pick<CardJson, "key" | "name" | "kind" | "stats" | "keywords" | "text" | "invented" | "does">} FaceCard */

const TINTS = 11;
const HIGHEST_RANK = 6;
const STATES = /** @type {const} */ (["resting", "acted", "supposed"]);

/** Cards of one kind differ in tint, so that the eye can follow one. @param {string} name */
const tintOf = (name) => [...name].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % TINTS;

/** @param {string} keyword */
export const mark = (keyword) => h("i.mark", { class: [keyword] });

/** @type {(card: FaceCard, name: string, now: number, piece?: Piece) => HTMLElement} */
function stat(card, name, now, piece) {
  if (!isKnown(piece, name)) return h("span.stat.unknown", { class: [name] }, h("i", short(name)), "?");
  const change = Math.sign(now - card.stats[name]);
  return h(
    "span.stat",
    { class: [name, change > 0 && "raised", change < 0 && "lowered"] },
    h("i", change > 0 ? "▲" : change < 0 ? "▼" : short(name)),
    String(now).replace("-", "−"),
  );
}

/**
 * @param {FaceCard} card
 * @param {Piece} [piece] Its state, if it is in play.
 */
export function faceOf(card, piece) {
  const [stats, photo] = [Object.entries(piece?.stats ?? card.stats), photoOf(card.key)];
  const doubts = doubtsOf(piece);
  const spokenStat = (/** @type {[string, number]} */ [name, now]) =>
    isKnown(piece, name) ? `${term(name)} ${now}` : unknownLabel(name);
  const spoken = [
    card.name,
    ...(stats.length ? stats.map(spokenStat) : [term(card.kind)]),
    ...card.keywords.map(term),
    piece?.resting && isKnown(piece, "resting") && t("resting"),
    piece?.acted && t("acted"),
    ...doubts.map((figure) => t(`unknown.${figure}`)),
    piece?.supposed && t("supposed"),
    card.invented && t("invented-short"),
  ];
  const rank = Math.min(Object.values(card.stats)[0] ?? 0, HIGHEST_RANK);
  const states = [...STATES.filter((state) => piece?.[state] && isKnown(piece, state)), doubts[0] && "in-doubt"];
  const looks = [`tint-${tintOf(card.name)}`, `rank-${rank}`];
  return {
    classes: ["card", card.kind, ...looks, ...states].filter((name) => typeof name === "string" && name !== ""),
    label: spoken.filter(Boolean).join(", "),
    content: [
      photo && h("img", { src: photo, alt: "", loading: "lazy" }),
      drawingOf(card),
      h("span.marks", card.keywords.map(mark)),
      doubts[0] && h("span.doubt", t(`unknown.${doubts[0]}-tag`)),
      h("span.name", nameLines(card.name)),
      h(
        "span.stats",
        stats.map(([name, now]) => stat(card, name, now, piece)),
      ),
    ],
  };
}

/**
 * @param {string} selector As for `h`: a `button`, or a `span` for a picture of the card.
 * @param {FaceCard} card
 * @param {Record<string, unknown> & {class?: unknown[]}} [attributes]
 * @returns {HTMLElement}
 */
export function cardFace(selector, card, attributes = {}) {
  const { classes, label, content } = faceOf(card);
  const role = selector.startsWith("button") ? { type: "button" } : { role: "img" };
  const own = { ...attributes, class: [...classes, ...(attributes.class ?? [])] };
  return h(selector, { ...role, "aria-label": label, ...own }, content);
}

/** @returns {HTMLElement} */
export const cardBack = () => h("span.card.back");
