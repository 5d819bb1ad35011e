// The bar at the foot of the screen: verbs that need no card, and the ways past a question.

import { h } from "../dom.js";
import { verbName } from "../words.js";
import { lineButton, moveButton, named } from "./buttons.js";
import { spelt } from "./notation.js";
import { moveOf, session, setting } from "./session.js";

const ELSEWHERE = ["start", "end", setting.leader, "resolve"];

export function drawExtras() {
  const { offers, questions, acting, board, outcome } = session.desk;
  if (outcome || !session.desk.first) return null;
  const bare = offers.filter((offer) => !offer.on.length && !ELSEWHERE.includes(offer.verb));
  const forced = board.question && questions[0].forced && offers.find((offer) => offer.verb === "choose");
  const seatOf = (offer) => (!board.turn || offer.seat !== acting) && named(offer.seat);
  return [
    bare.map((offer) => lineButton("", [seatOf(offer), h("span", verbName(offer.verb))], offer)),
    board.question && lineButton("", verbName("skip"), moveOf(board.question.seat, "skip")),
    forced && lineButton("", `✓ ${spelt(forced.line).split(" ").slice(2).join(" ")}`, forced),
    board.fight && moveButton("", verbName("resolve"), [board.fight.seat, "resolve"]),
  ];
}

export function drawOnward() {
  const { acting, outcome, first, board } = session.desk;
  if (outcome || !first) return null;
  const end = moveButton(".primary", [h("bdi", session.desk.players[acting]), h("span", verbName("end"))], [acting, "end"]);
  return board.turn ? end : [moveButton("", verbName("start"), [first, "start"]), end];
}
