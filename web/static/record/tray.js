// The tray under the table: the cards that could be played, a question's answers, or a card's menu.

import { h } from "../dom.js";
import { t, term } from "../words.js";
import { afterwards } from "./finished_tray.js";
import { action, lineButton, named } from "./buttons.js";
import { EFFECTS } from "./effects.js";
import { keepingBar } from "./keeping.js";
import { likely } from "./likely.js";
import { handTray } from "./my_hand_tray.js";
import { closer, effectPrompt, isWavedAway, pieceMenu } from "./piece_menu.js";
import { offerFor, openQuestion, pick, session, tap } from "./session.js";
import { askWhoIsFirst } from "./set_up.js";

const lawful = (group) => ({ ...group, cards: group.cards.filter((key) => offerFor(group.seat, group.verb, key)) });
const usableNow = () => session.desk.hands.filter((group) => lawful(group).cards.length);

/** The acting player's groups keep their places all turn. In a fight, either player may have something. */
function hands() {
  const { hands: groups, acting, board } = session.desk;
  return board.fight ? usableNow() : groups.filter((group) => group.seat === acting);
}

function asked({ seat, text, guess }) {
  const given = session.desk.offers.filter((offer) => offer.verb === "choose" && offer.seat === seat);
  const isCard = ({ on: [value] }) => value === null || value in session.cards;
  const words = given.filter((offer) => !isCard(offer) && typeof offer.on[0] === "string");
  const cards = given.filter(isCard).map((offer) => offer.on[0]);
  const wave = () => {
    session.closed.add(guess);
    pick();
  };
  // A question that waits beyond an open fight leaves room for what may still be played in it.
  const groups = cards.length ? [{ seat, verb: "choose", cards }] : [];
  if (!guess || !cards.length || session.desk.board.fight) groups.push(...(guess ? hands() : usableNow()));
  return [
    h(".menu-title", h("p.question", named(seat), " · ", text), guess && action("✕", wave, { "aria-label": t("not-asked"), class: ["closer"] })),
    words.length > 0 && h(".choices", words.map((offer) => lineButton("", term(offer.on[0]), offer))),
    likely(groups),
  ];
}

export function drawTray() {
  const { desk, picked } = session;
  const naming = handTray();
  if (naming) return naming;
  if (desk.outcome) return afterwards();
  if (!desk.first || picked.whoIsFirst) return askWhoIsFirst();
  if (picked.effect)
    return h(".menu-title", h("p", t("pick-card", { effect: EFFECTS[picked.effect].label })), closer());
  if (picked.piece && picked.piece.id in desk.labels) return pieceMenu(picked.piece);
  if (picked.source) return effectPrompt(picked.source);
  if (desk.cause?.due && !isWavedAway()) return effectPrompt(desk.cause);
  const question = openQuestion();
  const { finishing } = desk;
  const ending = finishing && action(t("end-match", finishing), () => tap(...finishing.lines), { class: ["primary", "finishing"] });
  return question ? [keepingBar(), asked(question)] : [keepingBar(), ending, likely(hands())];
}
