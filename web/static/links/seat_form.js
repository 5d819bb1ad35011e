// The form that stores a link as a new match, once its receiver has said which player they are.

/** @import { LinkPreviewJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { otherSeat } from "../board/state.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";

/** @typedef {{seat?: string, opponent?: string, name?: string}} Seating `name` is for an owner who has none yet. */

/**
 * @param {LinkPreviewJson} preview
 * @param {(seating: Seating) => void} store
 * @returns {HTMLElement}
 */
export function seatForm({ replay: { players }, seats, seat: named, is_unnamed, must_play }, store) {
  const names = h(".stack");
  const isPractice = seats.length === 1; // Nobody can take a program's seat.
  /** @type {(name: string, value: string) => HTMLElement} */
  const field = (name, value) =>
    h(
      "label",
      t(`link-field-${name}`),
      h("input", { name, value, required: true, maxlength: 100, autocomplete: "off" }),
    );

  /** @param {Seat | ""} seat */
  const askNames = (seat) =>
    fill(
      names,
      seat && is_unnamed ? field("name", players[seat]) : [],
      seat && !isPractice ? field("opponent", players[otherSeat(seat)]) : [],
    );

  /** @param {Seat | ""} seat */
  function choice(seat) {
    const checked = Boolean(seat) && seat === named;
    const radio = { type: "radio", name: "seat", value: seat, required: true, checked, onchange: () => askNames(seat) };
    if (checked) askNames(seat);
    return h("label.tick", h("input", radio), seat ? h("bdi", players[seat]) : t("link-neither"));
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const given = [...new FormData(/** @type {HTMLFormElement} */ (event.target))];
    store(Object.fromEntries(given.filter(([, value]) => value)));
  }

  const choices = /** @type {(Seat | "")[]} */ (must_play ? seats : [...seats, ""]);
  return h(
    "form.stack",
    { onsubmit },
    seats.length > 0 && h("fieldset", h("legend", t("link-which")), choices.map(choice)),
    names,
    must_play && !isPractice && h("small", t("link-to-confirm")),
    h("button.primary", { id: "link-store" }, t("link-store")),
  );
}
