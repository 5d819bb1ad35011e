// For a scorer who has fallen behind: make the table match what they see, and carry on.

import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { short, t, term, verbName } from "../words.js";
import { action } from "./buttons.js";
import { adjustmentButtons, marking } from "./effects.js";
import { onChange, send, session, setting } from "./session.js";

const { play, pile } = setting.zones;
const ZONES = ["hand", "deck", play, pile];
const UNSEEN_MOVES = [["deck", "hand"], ["hand", "deck"], ["hand", pile], ["deck", pile]];
let redraw = null;
onChange(() => redraw?.());

const option = (value, label = value) => h("option", { value }, label);

function cardOptions(seat, zone) {
  const side = session.desk.board[seat];
  if (zone === play) return side.play.map(({ id }) => option(session.desk.labels[id]));
  const keys = zone === pile ? [...new Set(side.pile)] : [null, ...Object.keys(session.cards).filter((key) => session.cards[key].kind !== "tantou")];
  return keys.map((key) => option(key ? session.cards[key].label : "?"));
}

function track(seat, name, goal) {
  const onchange = ({ target }) => send(`${seat} set ${name} > ${target.value}`);
  const values = Array.from({ length: goal + 1 }, (_, value) => h("option", { selected: value === session.desk.board[seat].gauges[name] }, String(value)));
  return h("label", term(name), h("select", { onchange }, values));
}

function mover(seat, marks) {
  const card = h("select");
  const zones = (chosen) => ZONES.map((zone) => h("option", { value: zone, selected: zone === chosen }, term(zone)));
  const from = h("select", { onchange: () => drawCards() }, zones("hand"));
  const to = h("select", zones(play));
  const drawCards = () => {
    const chosen = card.value;
    fill(card, cardOptions(seat, from.value));
    if ([...card.options].some(({ value }) => value === chosen)) card.value = chosen;
  };
  const onclick = () => card.value && send(...marks(), `${seat} move ${card.value} > ${from.value} > ${to.value}`);
  const element = h(".stack", h("h3", t("fix-move")), h(".pair", h("label", t("fix-from"), from), h("label", t("fix-to"), to), h("label", t("fix-card"), card), action(verbName("move"), onclick)));
  return { element, drawCards };
}

function holder(seat) {
  const held = [];
  const list = h("p");
  const add = ({ target }) => {
    held.push(target.value);
    target.value = "";
    fill(list, held.join("、"));
  };
  const onclick = () => {
    if (held.length) send(`${seat} holds ${held.splice(0).join(", ")}`);
    fill(list);
  };
  return h(".stack", h(".pair", h("label", t("fix-holds"), h("select", { onchange: add }, option(""), cardOptions(seat, "hand").slice(1))), action(t("send"), onclick)), list);
}

/** With `source`, moves are put down to that card's text. */
export function openAdjusting(seat = session.desk.acting || "A", source = null) {
  const marks = () => (source ? marking(source) : []);
  const counts = h(".stack");
  const pieces = h(".stack");
  const moving = mover(seat, marks);
  const unseen = ([from, to]) => action(`${short(from)} → ${short(to)}`, () => send(...marks(), `${seat} move ? > ${from} > ${to}`));
  const tab = (each) => action(`${each} ${session.desk.players[each]}`, () => openAdjusting(each, source), { "aria-pressed": String(each === seat) });
  const dialog = openDialog(t("fix-table"), h(".pair", tab("A"), tab("B")), counts, moving.element, pieces, holder(seat));
  let drawn = null;
  redraw = () => {
    if (!dialog.open || drawn === session.desk) return;
    drawn = session.desk;
    const side = drawn.board[seat];
    const sizes = [["hand", side.hand], ["deck", side.deck], [pile, side.pile.length]].map(([zone, count]) => `${term(zone)} ${count}`);
    fill(counts, h(".pair", Object.entries(drawn.goals).map((each) => track(seat, ...each))), h("h3", t("fix-counts"), " ", h("small", sizes.join(" · "))), h(".pair", UNSEEN_MOVES.map(unseen)));
    const open = [...pieces.querySelectorAll("[open]")].map((details) => Number(details.dataset.id));
    const entry = ({ id, resting }) =>
      h("details", { "data-id": id, open: open.includes(id) }, h("summary", drawn.labels[id], resting && ` (${t("resting")})`), h(".menu-row", adjustmentButtons(seat, id)));
    fill(pieces, h("div", side.play.map(entry)));
    moving.drawCards();
  };
  redraw();
}
