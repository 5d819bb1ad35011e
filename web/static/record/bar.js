// The bar at the foot of the screen: verbs that need no card, and the ways past a question.

import { verbName } from "../words.js";
import { lineButton, verbButton } from "./buttons.js";
import { session, setting } from "./session.js";

const ELSEWHERE = ["start", "end", setting.leader, "resolve"];

export function drawExtras() {
  const { offers, questions, acting, board, outcome } = session.desk;
  if (outcome) return null;
  const bare = offers.filter((offer) => !offer.on.length && !ELSEWHERE.includes(offer.verb));
  const forced = board.question && questions[0].forced && offers.find((offer) => offer.verb === "choose");
  const seatOf = (offer) => (!board.turn || offer.seat !== acting) && `${offer.seat} `;
  return [
    bare.map((offer) => lineButton("", [seatOf(offer), verbName(offer.verb)], offer)),
    board.question && lineButton("", verbName("skip"), { line: `${board.question.seat} skip !` }),
    forced && lineButton("", `✓ ${forced.line.split(" ").slice(2).join(" ")}`, forced),
    board.fight && verbButton("", verbName("resolve"), board.fight.seat, "resolve"),
  ];
}

export function drawOnward() {
  const { acting, outcome, first, board } = session.desk;
  if (outcome || !first) return null;
  const end = verbButton(".primary", [`${acting} `, verbName("end")], acting, "end");
  return board.turn ? end : [verbButton("", verbName("start"), first, "start"), end];
}
