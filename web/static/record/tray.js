// The tray under the table: the cards that could be played, a question's answers, or a card's menu.

import { showCard } from "../cards.js";
import { h } from "../dom.js";
import { address } from "../server.js";
import { t, term, verbName } from "../words.js";
import { openAdjusting } from "./adjusting.js";
import { action, lineButton, verbButton } from "./buttons.js";
import { EFFECTS, adjustmentButtons, effectButtons, habitButton, marksText } from "./effects.js";
import { amendment, offerFor, openQuestion, pick, recording, session, setting, submit, tap, undo } from "./session.js";
import { cardButton } from "./table.js";

const MOST_KEPT_IN_PLACE = 30; // Cells. Beyond this, groups with nothing lawful give up their room.
const MOST_IN_SEVEN_COLUMNS = 35;

const isFaceUp = (seat, key) => {
  const side = session.desk.board[seat];
  return side.pile.includes(key) || side.play.some((piece) => piece.card === key);
};

/** Often played first where there is no list. The counts are fixed while the page is open. */
function inOrder(keys, listed) {
  const often = (key) => (listed ? 0 : (setting.often[session.cards[key].name] ?? 0));
  const reading = (key) => session.cards[key].reading || session.cards[key].name;
  const named = keys.filter(Boolean).sort((a, b) => often(b) - often(a) || reading(a).localeCompare(reading(b), "ja"));
  return keys.includes(null) ? [null, ...named] : named;
}

function cardCell(seat, verb, key, owner = seat) {
  if (!key) return lineButton(".cell", t("unseen"), offerFor(seat, verb, null), `${seat} ${verb} ?`);
  const card = session.cards[key];
  const marks = [card.name.length > 3 && "long", isFaceUp(owner, key) && "seen", session.desk.board[owner].known.includes(key) && "held"];
  const numbers = Object.values(card.stats).join("/") || (card.label.includes("/") && term(card.kind));
  return lineButton(".cell", [h("b", card.name), numbers && h("small", numbers)], offerFor(seat, verb, key), `${seat} ${verb} ${card.label}`, { class: marks });
}

function cells(children) {
  const all = children.flat(Infinity).filter(Boolean);
  return h(".cells", { class: [all.length > MOST_IN_SEVEN_COLUMNS && "many"] }, all);
}

function hands() {
  const { hands: groups, acting, board } = session.desk;
  const own = groups.filter((group) => group.seat === acting);
  const inPlace = own.flatMap((group) => group.cards).length <= MOST_KEPT_IN_PLACE;
  return groups.map(({ seat, verb, cards, listed }) => {
    const lawful = cards.filter((key) => offerFor(seat, verb, key));
    const shown = seat === acting && inPlace && (board.turn || lawful.length) ? cards : lawful;
    const heading = h("span.group", { "data-seat": seat }, h("span.seat", seat), verbName(verb));
    return shown.length > 0 && [heading, inOrder(shown, listed).map((key) => cardCell(seat, verb, key))];
  });
}

function answers({ seat }) {
  const given = session.desk.offers.filter((offer) => offer.verb === "choose" && offer.seat === seat);
  const isCard = ({ on: [value] }) => value === null || value in session.cards;
  const words = given.filter((offer) => !isCard(offer) && typeof offer.on[0] === "string");
  const keys = given.filter(isCard).map((offer) => offer.on[0]);
  return [
    words.length > 0 && !keys.length && h(".choices", words.map((offer) => lineButton("", term(offer.on[0]), offer))),
    keys.length > 0 && cells([words.map((offer) => lineButton(".cell.word", term(offer.on[0]), offer)), inOrder(keys, false).map((key) => cardCell(seat, "choose", key))]),
  ];
}

const closer = (label = "✕") => action(label, () => pick({ dismissed: session.desk.head }), { "aria-label": t("close"), class: ["closer"] });
const row = (text, ...buttons) => h(".menu-row", text && h("p", text), buttons);

function afterEnding(piece) {
  const { acting, afterEnd, players, labels } = session.desk;
  const named = ({ verb, on: [, target] }) =>
    typeof target === "string" ? verbName(`${verb}-${target}`) : [verbName(verb), labels[target]].filter(Boolean).join(" → ");
  const buttons = afterEnd
    .filter((offer) => offer.on[0] === piece.id && offer.verb !== "choose")
    .map((offer) => action(named(offer), () => tap(`${acting} end`, offer), { "data-after-end": offer.line }));
  return buttons.length > 0 && row(t("end-first", { player: players[acting] }), buttons);
}

function ownMoves(piece) {
  const { verb = recording.attacks[0] } = session.picked;
  const onCard = recording.onCard.map(([name]) => name);
  const alone = setting.verbs.filter(({ name, params }) => params.length === 1 && offerFor(piece.seat, name, piece.id) && ![...onCard, "choose"].includes(name));
  const others = recording.attacks.slice(1).map((name) => [
    action(verbName(name), () => pick({ piece, verb: verb === name ? undefined : name }), { "aria-pressed": String(verb === name), "data-attack": name }),
    verb === name && recording.onCard.filter(([, word]) => word).map(([, word]) => cardButton(piece, [name, word])),
  ]);
  return row(t("pick-target", { verb: verbName(verb) }), alone.map(({ name }) => lineButton("", verbName(name), offerFor(piece.seat, name, piece.id))), others);
}

const textMenu = (source) =>
  row(t("what-it-did", session.cards[source.card]), habitButton(source), effectButtons(source), action(t("other-move"), () => openAdjusting(source.seat, source)));

function pieceMenu(piece) {
  const card = session.cards[piece.card];
  return [
    h(".menu-title", action([h("b", card.name), h("small", card.text)], () => showCard(card), { class: ["plain"] }), closer()),
    piece.seat === session.desk.acting ? ownMoves(piece) : afterEnding(piece),
    marksText ? textMenu(piece) : row(t("adjust-card"), adjustmentButtons(piece.seat, piece.id)),
  ];
}

export function drawTray() {
  const { desk, picked } = session;
  if (desk.outcome) {
    const replay = h("a.button.primary", { href: address(`/matches/${setting.id}`) }, t("open-replay"));
    return [h("h2", desk.outcome), h(".choices", replay, action(t("reopen"), undo))];
  }
  if (!desk.first) {
    const first = (seat) => action(t("first-is", { player: desk.players[seat] }), () => submit(amendment(`first: ${seat}`)), { "data-first": seat });
    return [h("h2", t("who-first")), h(".choices", first("A"), first("B"))];
  }
  if (picked.effect) return h(".menu-title", h("p", t("pick-card", { effect: EFFECTS[picked.effect].label })), closer());
  if (picked.piece && picked.piece.id in desk.labels) return pieceMenu(picked.piece);
  const due = desk.cause?.due && picked.dismissed !== desk.head;
  if (due) return [h(".menu-title", h("small", session.cards[desk.cause.card].text), closer()), textMenu(desk.cause)];
  const question = openQuestion();
  if (!question) return cells(hands());
  // A question that waits beyond an open fight leaves room for what may still be played in it.
  const inFight = desk.offers.some((offer) => desk.hands.some(({ verb }) => verb === offer.verb));
  return [h("p.question", h("span.seat", { "data-seat": question.seat }, question.seat), " ", question.text), answers(question), inFight && cells(hands())];
}

/** The bar's middle: verbs that need no card, and the ways past a question. */
export function drawExtras() {
  const { offers, questions, acting, board } = session.desk;
  const elsewhere = ["start", "end", "tantou", "resolve"];
  const bare = offers.filter((offer) => !offer.on.length && !elsewhere.includes(offer.verb));
  const forced = board.question && questions[0].forced && offers.find((offer) => offer.verb === "choose");
  const skip = questions.length > 0 && `${questions[0].seat} skip !`;
  return [
    bare.map((offer) => lineButton("", [(!board.turn || offer.seat !== acting) && `${offer.seat} `, verbName(offer.verb)], offer)),
    board.question && lineButton("", verbName("skip"), { line: skip }),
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
