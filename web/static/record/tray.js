// The tray under the table: the cards that could be played, a question's answers, or a card's menu.

import { h } from "../dom.js";
import { address } from "../server.js";
import { t, term, verbName } from "../words.js";
import { action, lineButton } from "./buttons.js";
import { byReading, cardCell, cells, oftenFirst, shortlist } from "./cells.js";
import { askWhoIsFirst } from "./details.js";
import { EFFECTS } from "./effects.js";
import { openEveryCard } from "./finding.js";
import { closer, effectPrompt, pieceMenu } from "./piece_menu.js";
import { offerFor, openQuestion, reopen, session, setting, tap } from "./session.js";

const MOST_KEPT_IN_PLACE = 30; // Cells. Beyond this, groups with nothing lawful give up their room.
const MOST_SHOWN_WHOLE = 60; // Beyond this, a group shows its likeliest cards, and a way to the rest.
const SHORTLIST = 12; // With the group's heading and that way, two rows of a phone.

const shortened = (seat, verb, keys, every, count = SHORTLIST) => [
  action([h("b", "…"), h("small", t("every-card"))], () => openEveryCard(seat, verb, every), {
    class: ["cell", "word"],
    "data-every": `${seat} ${verb}`,
  }),
  shortlist(seat, keys, count).map((key) => cardCell(seat, verb, key)),
];

function hands() {
  const { hands: groups, acting, board } = session.desk;
  const total = groups.filter((group) => group.seat === acting).flatMap((group) => group.cards).length;
  return groups.map(({ seat, verb, cards, listed }) => {
    const lawful = cards.filter((key) => offerFor(seat, verb, key));
    const shown = seat === acting && total <= MOST_KEPT_IN_PLACE && (board.turn || lawful.length) ? cards : lawful;
    if (!shown.length) return null;
    const heading = h("span.group", { "data-seat": seat }, h("span.seat", seat), verbName(verb));
    if (total > MOST_SHOWN_WHOLE && shown.length > SHORTLIST) return [heading, shortened(seat, verb, shown, cards)];
    return [heading, (listed ? byReading : oftenFirst)(shown).map((key) => cardCell(seat, verb, key))];
  });
}

function answers({ seat }) {
  const given = session.desk.offers.filter((offer) => offer.verb === "choose" && offer.seat === seat);
  const isCard = ({ on: [value] }) => value === null || value in session.cards;
  const words = given.filter((offer) => !isCard(offer) && typeof offer.on[0] === "string");
  const wordButtons = (selector) => words.map((offer) => lineButton(selector, term(offer.on[0]), offer));
  const keys = given.filter(isCard).map((offer) => offer.on[0]);
  if (!keys.length) return words.length > 0 && h(".choices", wordButtons(""));
  const cards =
    keys.length > MOST_SHOWN_WHOLE
      ? shortened(seat, "choose", keys, keys, 20)
      : oftenFirst(keys).map((key) => cardCell(seat, "choose", key));
  return cells([wordButtons(".cell.word"), cards]);
}

function finished() {
  const link = (label, path, more) => h("a.button", { href: address(path), ...more }, label);
  return [
    h("h2", session.desk.outcome),
    h(
      ".choices",
      setting.table && link(t("back-to-table"), setting.table, { class: ["primary"] }),
      link(t("open-replay"), `/matches/${setting.id}`, { class: [!setting.table && "primary"] }),
      setting.organiser && !setting.table && link(t("next-match"), "/new"),
      action(t("reopen"), reopen),
    ),
  ];
}

export function drawTray() {
  const { desk, picked } = session;
  if (desk.outcome) return finished();
  if (!desk.first || picked.whoIsFirst) return askWhoIsFirst();
  if (picked.effect)
    return h(".menu-title", h("p", t("pick-card", { effect: EFFECTS[picked.effect].label })), closer());
  if (picked.piece && picked.piece.id in desk.labels) return pieceMenu(picked.piece);
  if (desk.cause?.due && picked.dismissed !== desk.head) return effectPrompt(desk.cause);
  const question = openQuestion();
  const { finishing } = desk;
  const ending = finishing && action(t("end-match", finishing), () => tap(...finishing.lines), { class: ["primary", "finishing"] });
  if (!question) return [ending, cells(hands())];
  // A question that waits beyond an open fight leaves room for what may still be played in it.
  const inFight = desk.offers.some((offer) => desk.hands.some(({ verb }) => verb === offer.verb));
  return [
    h("p.question", h("span.seat", { "data-seat": question.seat }, question.seat), " ", question.text),
    answers(question),
    inFight && cells(hands()),
  ];
}
