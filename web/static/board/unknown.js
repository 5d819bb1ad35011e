// Figures that are not yet known, as a board draws them: a question mark, with words for a screen reader.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t, term } from "../words.js";

/** @typedef {{unknown?: string[]}} Doubtable A table, a side or a piece. */

/** @type {(thing: Doubtable | undefined, figure: string) => boolean} */
export const isKnown = (thing, figure) => !thing?.unknown?.includes(figure);

/** Says that a figure is not yet known. @param {string} name What the game calls it. */
export const unknownLabel = (name) => t("unknown.figure", { figure: term(name) });

/**
 * A number in bold, or a question mark in its place.
 * @type {(thing: Doubtable, figure: string, value: number, name?: string) => HTMLElement}
 */
export const numeral = (thing, figure, value, name = figure) =>
  isKnown(thing, figure)
    ? h("b", String(value))
    : h("b.unknown", { role: "img", "aria-label": unknownLabel(name) }, "?");

/** What is in doubt about a piece, apart from its numbers. The graver doubt is first. @param {Doubtable} [piece] */
export const doubtsOf = (piece) => ["play", "resting"].filter((figure) => !isKnown(piece, figure));

/** Lists a zone whose cards are not yet known. @type {(title: string, lastSeen: HTMLElement[]) => void} */
export function showUnknownZone(title, lastSeen) {
  openDialog(
    title,
    h("p", t("unknown.zone")),
    lastSeen.length > 0 && [h("h3", t("unknown.last-seen")), h(".last-seen", lastSeen)],
  );
}
