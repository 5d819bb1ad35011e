// For a scorer who has fallen behind: make the table match what they see, and carry on.

import { openDialog } from "../dialog.js";
import { fill, h, times } from "../dom.js";
import { describeStep } from "../steps.js";
import { short, t, term, verbName } from "../words.js";
import { action, seatTabs } from "./buttons.js";
import { byReading } from "./cells.js";
import { adjustmentButtons, marking } from "./effects.js";
import { bareLabel } from "./notation.js";
import { moveOf, onChange, send, session, setting } from "./session.js";

const { play, pile } = setting.zones;
const ZONES = ["hand", "deck", play, pile];
const UNSEEN_MOVES = [
  ["deck", "hand"],
  ["hand", "deck"],
  ["hand", pile],
  ["deck", pile],
];
let redraw = null;
onChange(() => redraw?.());

const option = (value, label = value) => h("option", { value: JSON.stringify(value) }, String(label));

const shownName = (card) => (bareLabel(card) === card.label ? card.name : `${card.name}/${term(card.kind)}`);

function cardOptions(seat, zone) {
  const side = session.desk.board[seat];
  if (zone === play) return side.play.map(({ id }) => option(id, session.desk.labels[id]));
  const keys =
    zone === pile
      ? [...new Set(side.pile)]
      : [null, ...Object.keys(session.cards).filter((key) => session.cards[key].kind !== setting.leader)];
  return byReading(keys).map((key) => option(key, key ? shownName(session.cards[key]) : "?"));
}

function track(seat, name, goal) {
  const onchange = ({ target }) => send(moveOf(seat, "set", name, target.value));
  return h(
    "select",
    { name, onchange },
    times(goal + 1, (value) => option(value)),
  );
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
  const onclick = () => card.value && send(...marks(), moveOf(seat, "move", JSON.parse(card.value), from.value, to.value));
  const element = h(
    ".stack",
    h("h3", t("fix-move")),
    h(
      ".pair",
      h("label", t("fix-from"), from),
      h("label", t("fix-to"), to),
      h("label", t("fix-card"), card),
      action(verbName("move"), onclick),
    ),
  );
  return { element, drawCards };
}

function pieceEntry(seat, id) {
  return h("details", { "data-id": id }, h("summary"), h(".effects", adjustmentButtons(seat, id)));
}

/** With `source`, moves are put down to that card's text. */
export function openAdjusting(seat = session.desk.acting || "A", source = null) {
  const marks = () => (source ? marking(source) : []);
  const latest = h("p.latest", { role: "status" });
  const tracks = Object.entries(session.desk.goals).map(([name, goal]) => track(seat, name, goal));
  const sizes = h("small");
  const moving = mover(seat, marks);
  const pieces = h("div");
  const unseen = ([from, to]) =>
    action(`${short(from)} → ${short(to)}`, () => send(...marks(), moveOf(seat, "move", null, from, to)));
  const dialog = openDialog(
    t("fix-table"),
    seatTabs(seat, (each) => openAdjusting(each, source)),
    latest,
    h(
      ".pair",
      tracks.map((select) => h("label", term(select.name), select)),
    ),
    h("h3", t("fix-counts"), " ", sizes),
    h(".pair", UNSEEN_MOVES.map(unseen)),
    moving.element,
    pieces,
  );
  let drawn = null;
  // Each answer arrives while the next control is being tapped, so the controls themselves are kept.
  redraw = () => {
    if (!dialog.open || drawn === session.desk) return;
    drawn = session.desk;
    const side = drawn.board[seat];
    const counts = { hand: side.hand, deck: side.deck, [pile]: side.pile.length };
    fill(latest, drawn.last && describeStep(drawn.last));
    fill(
      sizes,
      Object.entries(counts)
        .map(([zone, count]) => `${term(zone)} ${count}`)
        .join(" · "),
    );
    for (const select of tracks) select.value = side.gauges[select.name];
    const entries = side.play.map(({ id, resting }) => {
      const entry = pieces.querySelector(`[data-id="${id}"]`) ?? pieceEntry(seat, id);
      fill(entry.firstChild, drawn.labels[id], resting && ` (${t("resting")})`);
      return entry;
    });
    if (entries.length !== pieces.children.length || entries.some((entry) => !entry.isConnected)) fill(pieces, entries);
    moving.drawCards();
  };
  redraw();
}
