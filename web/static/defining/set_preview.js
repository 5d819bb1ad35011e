// What loading a set would do to the catalogue, shown before anything is stored.

import { h } from "../dom.js";
import { showWarning } from "../server.js";
import { t } from "../words.js";

/**
 * @typedef {{added: string[], changed: string[], same: string[]}} Names
 * @typedef {object} SetPreview
 * @property {Names} names
 * @property {Names} photos
 * @property {string[]} lines Each card, as a sheet has it.
 * @property {{name: string}[]} cards
 * @property {string[]} changes
 * @property {{message: string}[]} warnings
 */

/** @type {(code: string, items: string[], isOpen: boolean) => HTMLElement | null} */
function group(code, items, isOpen) {
  const list = h(
    "ul.read-names",
    items.map((item) => h("li", item)),
  );
  const summary = h("summary", t(code, { count: items.length }));
  return items.length ? h("details", { open: isOpen, "data-group": code }, summary, list) : null;
}

/** @param {SetPreview} preview */
export function describeSet({ names, photos, lines, cards, changes, warnings }) {
  const countsOf = (/** @type {Names} */ { added, changed, same }) => ({
    added: added.length,
    changed: changed.length,
    same: same.length,
  });
  const added = new Set(names.added);
  const newLines = lines.filter((_, at) => added.has(cards[at].name));
  return [
    warnings.map(showWarning),
    h("strong", t("set-preview", countsOf(names))),
    Object.values(photos).flat().length > 0 && h("strong", t("set-photos", countsOf(photos))),
    group("set-changed", changes, true),
    group("set-photos-replaced", photos.changed, true),
    group("set-new", newLines, true),
    group("set-photos-new", photos.added, false),
    group("set-same", names.same, false),
  ];
}

/** The buttons that store a set. That with the value "only-new" replaces nothing. @param {SetPreview} preview */
export function setButtons({ names, photos }) {
  const adds = names.added.length + photos.added.length > 0;
  const replaces = names.changed.length + photos.changed.length > 0;
  if (!adds && !replaces) return h("p.quiet", t("set-nothing"));
  return [
    h("button.primary", t("set-store")),
    adds && replaces && h("button", { value: "only-new" }, t("set-only-new")),
  ];
}
