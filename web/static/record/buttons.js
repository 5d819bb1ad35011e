// Buttons that record a line, and the other controls that the recorder's parts share.

import { closeDialog } from "../dialog.js";
import { h } from "../dom.js";
import { moveOf, offerFor, send, session, tap } from "./session.js";

/**
 * Every control stays in its place, lawful or not. One that is not is dimmed, and a tap on it is
 * sent all the same: the server names the rule, and the scorer may say that it stood.
 */
export function lineButton(selector, label, offer, otherwise = offer, attributes = {}) {
  const { line } = offer ?? otherwise;
  return h(
    `button${selector}`,
    {
      "data-line": line,
      "data-focus": line,
      onclick: () => tap(offer ?? otherwise),
      ...attributes,
      class: [!offer && "dim", session.tapped.has(line) && "pending", ...(attributes.class ?? [])],
    },
    label,
  );
}

export const moveButton = (selector, label, [seat, verb, ...on], attributes) =>
  lineButton(selector, label, offerFor(seat, verb, ...on), moveOf(seat, verb, ...on), attributes);

/** A player's name, after the mark that their side of the table has. */
export const named = (seat) => h("span.named", { "data-seat": seat }, h("span.seat"), h("bdi", session.desk.players[seat]));

export const action = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export function form(submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.submitter);
  };
  return h("form.stack", { onsubmit }, content);
}

export function closeAndSend(...entries) {
  closeDialog();
  send(...entries);
}
