// A table that the scorer has made to match the real one, shown and written down with no server.

/** @import { CardJson, OutlineJson } from "#server" */
/** @import { Piece, Seat, Side, Table } from "../board/state.js" */
/** @import { Move, Sketch } from "./sketch.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { isKnown } from "../board/unknown.js";
import { doubtTable, refresh, trust } from "./doubt.js";
import { raised } from "./pending.js";
import { recording, setting } from "./setting.js";

/**
 * @typedef {Record<string, number | string[]>} WantedSide Numbers, and lists of cards' names.
 * @typedef {{turn?: number, active?: Seat, A?: WantedSide, B?: WantedSide}} Wanted Any part of a table of the replay JSON.
 * @typedef {Record<string, CardJson>} Cards
 */

const { play, pile } = setting.zones;

/** @type {(wanted: WantedSide, part: string) => string[] | null} */
function namesIn(wanted, part) {
  const names = wanted[part];
  return Array.isArray(names) ? names : null;
}

/** Takes the first item that fits out of a list. @type {<T>(list: T[], fits: (item: T) => boolean) => T | undefined} */
function take(list, fits) {
  const at = list.findIndex(fits);
  return at < 0 ? undefined : list.splice(at, 1)[0];
}

/** The cards of a deck that have a name, with any fighter last. @type {(cards: Cards, name: string) => CardJson[]} */
const cardsNamed = (cards, name) =>
  Object.values(cards)
    .filter((card) => card.name === name && card.kind !== setting.leader)
    .sort((a, b) => Number(a.kind === setting.fighter) - Number(b.kind === setting.fighter));

/** A piece that stays keeps its id. New ones get ids below 0, which no step has. @type {(table: Table, seat: Seat, names: string[], cards: Cards) => void} */
function setPlay(table, seat, names, cards) {
  const [side, left] = [table[seat], [...names]];
  let id = Math.min(0, ...SEATS.flatMap((each) => table[each].play.map((piece) => piece.id)));
  const areStatsKnown = isKnown(side, "play");
  side.play = side.play.filter((piece) => take(left, (name) => name === cards[piece.card].name));
  const arrivals = left.flatMap((name) => cardsNamed(cards, name).filter(({ kind }) => kind === setting.fighter));
  for (const { key, stats } of arrivals) {
    const unknown = areStatsKnown ? [] : ["resting", ...Object.keys(stats)];
    const resting = Boolean(recording.arrivesResting);
    side.play.push({ id: --id, card: key, resting, acted: false, stats: { ...stats }, unknown });
  }
  for (const piece of side.play) trust(piece, "play");
  if (arrivals.length === left.length) trust(side, "play");
}

/** @type {(side: Side, names: string[], cards: Cards) => void} */
function setRested(side, names, cards) {
  const left = [...names];
  const restingFirst = [...side.play].sort((a, b) => Number(b.resting) - Number(a.resting));
  for (const piece of restingFirst) piece.resting = Boolean(take(left, (name) => name === cards[piece.card].name));
  // Names do not say which of two copies rests.
  const hasUnlikeCopy = (/** @type {Piece} */ piece) =>
    side.play.some(({ card, resting }) => card === piece.card && resting !== piece.resting);
  for (const piece of side.play) if (!hasUnlikeCopy(piece)) trust(piece, "resting");
}

/** Of two cards with one name, one that was face up is likelier, but not sure. @type {(side: Side, earlier: Side, names: string[], cards: Cards) => void} */
function setPile(side, earlier, names, cards) {
  const gone = earlier.play.filter(({ id }) => !side.play.some((piece) => piece.id === id));
  const faceUp = [...earlier.pile, ...gone.map(({ card }) => card)];
  const isNamed = (/** @type {string} */ name) => (/** @type {string | null} */ key) => cards[key ?? ""]?.name === name;
  side.pile = names.map((name) => take(faceUp, isNamed(name)) ?? cardsNamed(cards, name)[0]?.key ?? null);
  if (names.every((name) => cardsNamed(cards, name).length < 2)) trust(side, "pile");
}

/** @type {(table: Table, wanted: Wanted, cards: Cards, isInDoubt: boolean) => Table} */
function changed(table, wanted, cards, isInDoubt) {
  const [next, present] = [structuredClone(table), Math.max(table.turn, 1)];
  const turn = wanted.turn ?? (wanted.active && wanted.active !== table.active ? present + 1 : table.turn);
  const active = wanted.active ?? ((Math.max(turn, 1) - present) % 2 ? otherSeat(table.active) : table.active);
  Object.assign(next, { turn, active, fight: null, question: null });
  if (isInDoubt) doubtTable(next);
  for (const seat of SEATS) {
    const names = namesIn(wanted[seat] ?? {}, play);
    if (names) setPlay(next, seat, names, cards);
  }
  if (turn > table.turn) refresh(next, cards);
  for (const seat of SEATS) {
    const [side, parts] = [next[seat], wanted[seat] ?? {}];
    const [rested, piled] = [namesIn(parts, "rested"), namesIn(parts, pile)];
    if (rested) setRested(side, rested, cards);
    if (piled) setPile(side, table[seat], piled, cards);
    for (const [name, value] of Object.entries(parts)) {
      if (typeof value !== "number") continue;
      Object.assign(name in side.gauges ? side.gauges : side, { [name]: value });
      trust(side, name);
    }
  }
  return next;
}

/**
 * The table with the wanted parts set, at the wanted turn. Whatever else unseen play could have changed is not known.
 * @type {(table: Table, wanted: Wanted, cards: Cards) => Table}
 */
export const withWanted = (table, wanted, cards) => changed(table, wanted, cards, true);

/**
 * The same with nothing more in doubt, to show for the moment until a server has worked out the rest.
 * @type {(table: Table, wanted: Wanted, cards: Cards) => Table}
 */
export const laidOver = (table, wanted, cards) => changed(table, wanted, cards, false);

/** Takes a sketch to a wanted table, from which recording goes on. @type {(sketch: Sketch, wanted: Wanted) => void} */
export function catchUp(sketch, wanted) {
  const table = withWanted(sketch.table, wanted, sketch.cards);
  const isNewTurn = table.turn > sketch.table.turn;
  // In the midst of a turn, any card's effect may have been booked for its end.
  const outlines = Object.values(sketch.cards).flatMap((card) => Object.values(card.outlines ?? {}).flat());
  const bookable = new Map(outlines.flatMap(bookedBy).map((each) => [JSON.stringify(each), each]));
  const mayBeBooked = raised([...bookable.values()], { seat: table.active, card: null, piece: null, isSure: false });
  Object.assign(sketch, { table, queue: [], fleeting: [], endings: [], mayLag: false, cause: null, spent: new Set() });
  sketch.booked = isNewTurn ? [] : [...sketch.booked, ...mayBeBooked];
  sketch.tally = isNewTurn ? { A: {}, B: {} } : null;
  sketch.recount();
}

/** What an effect may book for the turn's end, whatever its answer. @type {(outline: OutlineJson) => OutlineJson[]} */
const bookedBy = ({ later, after }) => [...later, ...Object.values(after).flat().flatMap(bookedBy)];

/** The adjustments that bring one side of a sketch to a goal. The caller applies each. @type {(sketch: Sketch, seat: Seat, goal: Side, parts: WantedSide) => Generator<Move>} */
function* adjustments(sketch, seat, goal, parts) {
  const side = () => sketch.table[seat];
  /** @type {(verb: string, ...on: Move["on"]) => Move} */
  const move = (verb, ...on) => ({ seat, verb, on });
  const hidden = () => (side().hand ? "hand" : "deck");
  const staying = goal.play.map(({ card }) => card);
  const unpiled = [...goal.pile];
  const extra = side().pile.filter((card) => take(unpiled, (each) => each === card) === undefined);
  for (const { id, card } of play in parts ? side().play : []) {
    if (take(staying, (each) => each === card)) continue;
    const isPiled = !(pile in parts) || take(unpiled, (each) => each === card);
    yield move("move", id, play, isPiled ? pile : "hand");
  }
  for (const card of pile in parts ? extra : []) yield move("move", card, pile, "hand");
  for (const card of play in parts ? staying : []) yield move("move", card, hidden(), play);
  for (const card of pile in parts ? unpiled : []) yield move("move", card, hidden(), pile);
  const rested = goal.play.filter(({ resting }) => resting).map(({ card }) => card);
  for (const piece of "rested" in parts ? side().play : []) {
    const rests = Boolean(take(rested, (each) => each === piece.card));
    if (rests !== piece.resting || !isKnown(piece, "resting")) yield move(rests ? "rest" : "ready", piece.id);
  }
  for (const name of Object.keys(sketch.spec.goals)) if (name in parts) yield move("set", name, String(parts[name]));
}

/**
 * The moves that write a catch-up down without working anything out: each missed turn, and adjustments in the last.
 * The caller applies each to the sketch before it takes the next.
 * @type {(sketch: Sketch, wanted: Wanted) => Generator<Move>}
 */
export function* movesToward(sketch, wanted) {
  const goal = laidOver(sketch.table, wanted, sketch.cards);
  const missed = Math.max(goal.turn - Math.max(sketch.table.turn, 1), 0);
  const adjust = function* () {
    for (const seat of SEATS) yield* adjustments(sketch, seat, goal[seat], wanted[seat] ?? {});
  };
  if (sketch.table.fight && missed) yield { seat: sketch.table.active, verb: "resolve", on: [] };
  for (let [left, seat] = [missed, sketch.table.active]; left > 0; [left, seat] = [left - 1, otherSeat(seat)]) {
    yield { seat, verb: "missed", on: [] };
    if (left === 1) yield* adjust();
    yield { seat, verb: "end", on: [] };
  }
  if (!missed) yield* adjust();
  for (const seat of SEATS) {
    const [{ hand, deck }, parts] = [sketch.table[seat], wanted[seat] ?? {}];
    const drawn = "deck" in parts ? deck - goal[seat].deck : "hand" in parts ? goal[seat].hand - hand : 0;
    const zones = drawn > 0 ? ["deck", "hand"] : ["hand", "deck"];
    for (let left = Math.min(Math.abs(drawn), drawn > 0 ? deck : hand); left > 0; left--)
      yield { seat, verb: "move", on: [null, ...zones] };
  }
}
