// The controls that sit on the table: on each card in play, and on the tantou.

import { cardFace } from "../cards.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { quoted } from "../seating.js";
import { t, term, verbName } from "../words.js";
import { action, lineButton } from "./buttons.js";
import { byReading } from "./cells.js";
import { habitButton, marksText, record } from "./effects.js";
import { amendment, offerFor, openQuestion, pick, recording, session, setting, submit, tap } from "./session.js";

const label = (id) => session.desk.labels[id];
const answerWith = (id) => openQuestion() && offerFor(openQuestion().seat, "choose", id);

/** The attack that the picked card would make on this one, if this is an enemy's. */
function attackOn(seat, id) {
  const { piece, verb = recording.attacks[0] } = session.picked;
  if (!piece || piece.seat === seat || piece.seat !== session.desk.acting) return null;
  return {
    offer: offerFor(piece.seat, verb, piece.id, id),
    line: `${piece.seat} ${verb} ${label(piece.id)} > ${label(id)}`,
  };
}

function onTap(piece) {
  const { source, effect } = session.picked;
  const attack = attackOn(piece.seat, piece.id);
  if (effect) record(source, effect, piece);
  else if (answerWith(piece.id)) tap(answerWith(piece.id));
  else if (attack) tap(attack.offer ?? attack.line);
  else pick(session.picked.piece?.id === piece.id ? {} : { piece });
}

export function cardButton(piece, [verb, word]) {
  const on = word ? [piece.id, word] : [piece.id];
  const line = [`${piece.seat} ${verb} ${label(piece.id)}`, word].filter(Boolean).join(" > ");
  const text = verbName(word ? `${verb}-${word}` : verb);
  return lineButton(".on-card", text, offerFor(piece.seat, verb, ...on), line, {
    "aria-label": `${text}: ${session.cards[piece.card].name}`,
  });
}

function piece(card, state, seat) {
  const { desk, picked } = session;
  const self = { seat, id: state.id, card: card.key };
  const answer = answerWith(state.id);
  const face = cardFace(card, state, {
    onclick: () => onTap(self),
    "aria-pressed": String(picked.piece?.id === state.id),
    "data-focus": `piece ${state.id}`,
    "data-answer": answer?.line,
  });
  face.classList.toggle("wanted", Boolean(picked.effect || answer || attackOn(seat, state.id)?.offer));
  if (seat !== desk.acting || desk.outcome) return face;
  return [
    face,
    recording.onCard.map((button) => cardButton(self, button)),
    marksText && (habitButton(self) ?? h("span.habit")),
  ];
}

function askTantou(seat) {
  const names = byReading(Object.keys(session.cards).filter((key) => session.cards[key].kind === setting.leader)).map(
    (key) => session.cards[key].name,
  );
  const choose = (name) => () => {
    closeDialog();
    submit(amendment(`${setting.leader} ${seat}: ${quoted(name)}`));
  };
  openDialog(
    t(`pick-${setting.leader}`, { player: session.desk.players[seat] }),
    h(
      ".cells.wide",
      names.map((name) => action(name, choose(name))),
    ),
  );
}

function tantou(card, seat) {
  const content = [h("b", card?.name ?? "?"), h("small", term(setting.leader))];
  if (!card) return action(content, () => askTantou(seat), { class: ["counter", "tantou"] });
  return lineButton(".counter.tantou", content, offerFor(seat, setting.leader), `${seat} ${setting.leader}`);
}

export const controls = { piece, tantou };
