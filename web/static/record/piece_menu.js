// The tray while a card is picked: what it may do, and what its text did.

import { h } from "../dom.js";
import { t, verbName } from "../words.js";
import { action, lineButton } from "./buttons.js";
import { adjustmentButtons, effectButtons, habitButton, marksText } from "./effects.js";
import { noEffectButton } from "./keeping.js";
import { openMoving } from "./moving.js";
import { openCard } from "./new_card.js";
import { moveOf, offerFor, pick, recording, session, setting, tap, unshown } from "./session.js";
import { cardButton } from "./table.js";

const moment = () => `${session.desk.head} ${unshown().length}`;
export const isWavedAway = () => session.picked.dismissed === moment();
export const closer = () =>
  action("✕", () => pick({ dismissed: moment() }), { "aria-label": t("close"), class: ["closer"] });

const effects = (text, ...buttons) => [h("p.hint", text), h(".effects", buttons)];

function afterEnding(piece) {
  const { acting, afterEnd, players, labels } = session.desk;
  const named = ({ verb, on: [, target] }) =>
    typeof target === "string"
      ? verbName(`${verb}-${target}`)
      : [verbName(verb), labels[target]].filter(Boolean).join(" → ");
  const buttons = afterEnd
    .filter((offer) => offer.on[0] === piece.id && offer.verb !== "choose")
    .map((offer) => action(named(offer), () => tap(moveOf(acting, "end"), offer), { "data-after-end": offer.line }));
  // Where ending the turn opens a question, nothing can be offered beyond it.
  const end = offerFor(acting, "end");
  if (!buttons.length && end) return h(".menu-row", lineButton("", t("end-of", { player: players[acting] }), end));
  return buttons.length > 0 && [h("p.hint", t("end-first", { player: players[acting] })), h(".menu-row", buttons)];
}

function ownMoves(piece, verb) {
  const elsewhere = [...recording.onCard.map(([name]) => name), "choose"];
  const alone = setting.verbs.filter(
    ({ name, params }) => params.length === 1 && offerFor(piece.seat, name, piece.id) && !elsewhere.includes(name),
  );
  const otherAttack = (name) => [
    verb === name && recording.onCard.filter(([, word]) => word).map(([, word]) => cardButton(piece, [name, word])),
    action(verbName(name), () => pick({ piece, verb: verb === name ? undefined : name }), {
      "aria-pressed": String(verb === name),
      "data-attack": name,
    }),
  ];
  return [
    alone.map(({ name }) => lineButton("", verbName(name), offerFor(piece.seat, name, piece.id))),
    recording.attacks.slice(1).map(otherAttack),
  ];
}

const textMenu = (source) =>
  effects(
    t(session.cards[source.card].script ? "what-else" : "what-it-did", session.cards[source.card]),
    effectButtons(source),
    action(t("other-move"), () => openMoving(source), { "data-effect": "move" }),
    habitButton(source) ?? (marksText && session.cards[source.card].lacksEffect && noEffectButton(session.cards[source.card])),
  );

function title(key, ...buttons) {
  const card = session.cards[key];
  const text = action([h("b", card.name), h("small", card.text || t("card-no-text"))], () => openCard(card), { class: ["plain"] });
  return h(".menu-title", text, buttons, closer());
}

/** Asks what a card's text did, as a trap that has just been turned needs. */
export const effectPrompt = (source) => [title(source.card), textMenu(source)];

export function pieceMenu(piece) {
  const { verb = recording.attacks[0] } = session.picked;
  const isOwn = piece.seat === session.desk.acting;
  return [
    title(piece.card, isOwn && ownMoves(piece, verb)),
    isOwn ? h("p.hint", t("pick-target", { verb: verbName(verb) })) : afterEnding(piece),
    marksText || session.cards[piece.card].lacksEffect ? textMenu(piece) : effects(t("adjust-card"), adjustmentButtons(piece.seat, piece.id)),
  ];
}
