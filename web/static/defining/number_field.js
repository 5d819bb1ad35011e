// A card's number: one tap for the usual ones, and a field for any other.

import { h } from "../dom.js";
import { term } from "../words.js";

const USUAL = [1, 2, 3, 4, 5, 6];

/** @type {(stat: string, value?: number) => HTMLElement} */
export function numberField(stat, value) {
  const show = () => {
    for (const button of buttons) button.ariaPressed = String(button.textContent === input.value);
  };
  const range = { type: "number", min: 0, max: 9999, inputmode: "numeric", required: true };
  const input = h("input", { name: stat, value, ...range, "aria-label": term(stat), placeholder: "…", oninput: show });
  const set = (/** @type {number} */ number) => () => {
    input.value = number;
    show();
  };
  // A keyboard goes straight to the field.
  const buttons = USUAL.map((number) =>
    h("button", { type: "button", tabindex: -1, onclick: set(number) }, String(number)),
  );
  show();
  return h(".number-field", { role: "group", "aria-label": term(stat) }, h("span", term(stat)), buttons, input);
}
