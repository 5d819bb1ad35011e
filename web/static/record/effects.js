// What a card's text did, recorded as adjustments. Until a card has a script, the last thing that it did is remembered.

import { isKnown } from "../board/unknown.js";
import { keep, recall } from "../kept.js";
import { short, t, term, verbName } from "../words.js";
import { action } from "./buttons.js";
import { habitOf } from "./keeping.js";
import { moveOf, pick, send, session, setting } from "./session.js";

const { play, pile } = setting.zones;
const onPiece =
  (verb, ...rest) =>
  (seat, id) =>
    moveOf(seat, verb, id, ...rest);
const boost = (by) => [`boost${by}`, { label: by.replace("-", "−"), line: onPiece("boost", by) }];
const moveTo = (zone) => [
  `to-${zone}`,
  { label: t("to-zone", { zone: short(zone) }), line: onPiece("move", play, zone) },
];

const advance = (track) => [
  track,
  { label: `${term(track)} +1`, ofSeat: (seat) => moveOf(seat, "set", track, String(Math.min(boxes(seat, track) + 1, session.desk.goals[track]))) },
];
const boxes = (seat, track) => session.desk.board[seat].gauges[track];
const TRACKS = setting.verbs.find(({ name }) => name === "set")?.params[0].words ?? [];

export const EFFECTS = Object.fromEntries([
  ["draw", { label: verbName("draw"), ofSeat: (seat) => moveOf(seat, "move", null, "deck", "hand") }],
  ["rest", { label: verbName("rest"), line: onPiece("rest") }],
  ["ready", { label: verbName("ready"), line: onPiece("ready") }],
  ...["+1", "+2", "+3", "-1", "-2"].map(boost),
  ...["hand", pile, "deck"].map(moveTo),
  ...TRACKS.map(advance),
]);

/** Whether the game marks the use of any card's text, as Sea Friends does. */
export const marksText = setting.verbs.some(({ name, params }) => name === "ability" && params[0].slot === "ANYWHERE");

/** The line that puts what follows down to a card, unless the record already does. */
export function marking(source) {
  const { cause } = session.desk;
  const isMarked = cause?.card === source.card && cause.seat === source.seat;
  return marksText && !isMarked ? [moveOf(source.seat, "ability", source.card)] : [];
}

/** `source` is {seat, card, id?}: the card whose text it is. `target` is {seat, id}. */
export function record(source, name, target = null) {
  const effect = EFFECTS[name];
  keep(habitOf(source.card), { name, itself: Boolean(target) && target.id === source.id });
  send(
    ...marking(source),
    target ? effect.line(target.seat, target.id) : effect.ofSeat(source.seat),
  );
}

/** A track that is not known has no number to add to. */
const canRecord = ({ seat }, name) => !TRACKS.includes(name) || isKnown(session.desk.board[seat], name);

const begin = (source, name) => (EFFECTS[name].ofSeat ? record(source, name) : pick({ source, effect: name }));

/** Repeats a text that no trigger can run, such as one that is used at will. Beside a script it would invite a double. */
export function habitButton(source) {
  const habit = recall(habitOf(source.card));
  if (!canRecord(source, habit?.name)) return null;
  if (!(habit?.name in EFFECTS) || session.cards[source.card].script) return null;
  const onclick = () => (habit.itself && source.id ? record(source, habit.name, source) : begin(source, habit.name));
  return action(t("again", { effect: EFFECTS[habit.name].label }), onclick, {
    class: ["habit"],
    "data-habit": habit.name,
  });
}

export const effectButtons = (source) =>
  Object.entries(EFFECTS).map(([name, { label }]) => action(label, () => begin(source, name), { "data-effect": name, disabled: !canRecord(source, name) }));

/** The same changes made straight to one card, and put down to no card's text. */
export const adjustmentButtons = (seat, id) =>
  Object.entries(EFFECTS)
    .filter(([, effect]) => effect.line)
    .map(([name, effect]) =>
      action(effect.label, () => send(effect.line(seat, id)), { "data-effect": name }),
    );
