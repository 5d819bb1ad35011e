// Buttons that record a line.

import { h } from "../dom.js";
import { offerFor, session, tap } from "./session.js";

/**
 * Every control stays in its place, lawful or not. One that is not is dimmed, and a tap on it is
 * sent all the same: the server names the rule, and the scorer may say that it stood.
 */
export function lineButton(selector, label, offer, otherwise = offer.line, attributes = {}) {
  const line = offer?.line ?? otherwise;
  return h(
    `button${selector}`,
    { "data-line": line, "data-focus": line, onclick: () => tap(offer ?? line), ...attributes, class: [!offer && "dim", session.tapped.has(line) && "pending", ...(attributes.class ?? [])] },
    label,
  );
}

export const verbButton = (selector, label, seat, verb) => lineButton(selector, label, offerFor(seat, verb), `${seat} ${verb}`);

export const action = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);
