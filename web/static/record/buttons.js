// Buttons that record a line, and the other controls that the recorder's parts share.

import { closeDialog } from "../dialog.js";
import { h } from "../dom.js";
import { offerFor, send, session, tap } from "./session.js";

/**
 * Every control stays in its place, lawful or not. One that is not is dimmed, and a tap on it is
 * sent all the same: the server names the rule, and the scorer may say that it stood.
 */
export function lineButton(selector, label, offer, otherwise = offer.line, attributes = {}) {
  const line = offer?.line ?? otherwise;
  return h(
    `button${selector}`,
    {
      "data-line": line,
      "data-focus": line,
      onclick: () => tap(offer ?? line),
      ...attributes,
      class: [!offer && "dim", session.tapped.has(line) && "pending", ...(attributes.class ?? [])],
    },
    label,
  );
}

export const verbButton = (selector, label, seat, verb) =>
  lineButton(selector, label, offerFor(seat, verb), `${seat} ${verb}`);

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

export function seatTabs(chosen, choose) {
  const tab = (seat) =>
    action(h("span", `${seat} ${session.desk.players[seat]}`), () => choose(seat), {
      "aria-pressed": String(seat === chosen),
      "data-tab": seat,
    });
  return h(".pair.seats", tab("A"), tab("B"));
}
