// The controls that sit on the table: on each card in play, and on the tantou.

import { h } from "../dom.js";
import { t, verbName } from "../words.js";
import { action, closeAndSend, moveButton } from "./buttons.js";
import { habitButton, marksText, record } from "./effects.js";
import { handControl } from "./my_hand.js";
import { openCard } from "./new_card.js";
import { moveOf, offerFor, openQuestion, pick, recording, session, setting, tap } from "./session.js";
import { listedControl } from "./listed_cards.js";
import { askLeader } from "./set_up.js";

/** A lone answer needs no tap. If it is an enemy's card, a tap on it is still meant as the answer. */
function answerWith(id) {
  const { question } = session.desk.board;
  const isEnemys = question && !session.picked.piece && !session.desk.board[question.seat].play.some((each) => each.id === id);
  const asked = openQuestion() ?? (isEnemys && question);
  return asked ? offerFor(asked.seat, "choose", id) : undefined;
}

/** The attack that the picked card would make on this one, if this is an enemy's. */
function attackOn(seat, id) {
  const { piece, verb = recording.attacks[0] } = session.picked;
  if (!piece || piece.seat === seat || piece.seat !== session.desk.acting) return null;
  return { offer: offerFor(piece.seat, verb, piece.id, id), move: moveOf(piece.seat, verb, piece.id, id) };
}

function onTap(piece) {
  const { source, effect } = session.picked;
  const attack = attackOn(piece.seat, piece.id);
  if (effect) record(source, effect, piece);
  else if (answerWith(piece.id)) tap(answerWith(piece.id));
  else if (attack) tap(attack.offer ?? attack.move);
  else pick(session.picked.piece?.id === piece.id ? {} : { piece });
}

export function cardButton(piece, [verb, word]) {
  const on = word ? [piece.id, word] : [piece.id];
  const text = verbName(word ? `${verb}-${word}` : verb);
  return moveButton(".on-card", text, [piece.seat, verb, ...on], {
    "aria-label": `${text}: ${session.cards[piece.card].name}`,
  });
}

function piece(state, seat) {
  const { desk, picked } = session;
  const self = { seat, id: state.id, card: state.card };
  const answer = answerWith(state.id);
  const hasButtons = seat === desk.acting && !desk.outcome;
  return {
    onTap: () => onTap(self),
    marks: picked.effect || answer || attackOn(seat, state.id)?.offer ? ["wanted"] : [],
    attributes: { "aria-pressed": String(picked.piece?.id === state.id), "data-answer": answer?.line },
    buttons: hasButtons
      ? [...recording.onCard.map((button) => cardButton(self, button)), marksText && (habitButton(self) ?? h("span.habit"))]
      : [],
  };
}

function leader(seat) {
  const { board } = session.desk;
  if (!board[seat].leader || !session.desk.first) return { onTap: () => askLeader(seat), attributes: { "data-line": undefined } };
  const offer = offerFor(seat, setting.leader);
  const move = offer ?? moveOf(seat, setting.leader);
  // One that cannot be used now is tapped to be read, more often than to record a breach.
  const read = () => openCard(session.cards[board[seat].leader], action(t("used-anyway"), () => closeAndSend(move)));
  return { onTap: offer ? () => tap(move) : read, marks: offer ? [] : ["unusable"], attributes: { "data-line": offer?.line } };
}

export const controls = { listed: listedControl, piece, leader, hand: handControl };
