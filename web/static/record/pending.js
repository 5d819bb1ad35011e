// The effects that a sketch has raised. None is run: each puts in doubt the figures that its outline names.
//
// A sketch cannot always tell whether a question was asked. So its queue may hold more than the
// reducer's does, and may lag behind it, but is never ahead of it.

/** @import { OutlineJson } from "#server" */
/** @import { Piece, Seat } from "../board/state.js" */
/** @import { Sketch, Value } from "./sketch.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { isKnown } from "../board/unknown.js";
import { doubtTable } from "./doubt.js";

/**
 * @typedef {object} Source Whose effect it is.
 * @property {Seat} seat
 * @property {string | null} card
 * @property {number | null} piece
 * @property {boolean} isSure Whether it was surely raised.
 * @property {number[]} [gone] The pieces whose leaving raised it, each through the one before.
 *
 * @typedef {OutlineJson & Source & {text?: string}} Task
 * @typedef {(sketch: Sketch) => void} Step A part of a verb that waits for the effects before it.
 */

const LONGEST_CHAIN = 4; // Of pieces that may each make the next one leave. Past this, anything may happen.

/** An outline that asks nothing and changes nothing. @type {OutlineJson} */
export const BLANK = {
  ...{ name: "", changes: [], side: "own", zone: "", to: "", fires: "", pick: "", kind: "", named: "", but: "" },
  ...{
    resting: null,
    spares: {},
    mayNotRun: false,
    asks: false,
    mayBeSupplied: false,
    words: [],
    after: {},
    later: [],
  },
};

/** The outline of an effect that the server has not seen. It may ask, change and book anything. @type {OutlineJson} */
export const ANYTHING = { ...BLANK, changes: null, asks: true, later: [{ ...BLANK, changes: null, asks: true }] };

/** @type {(outlines: OutlineJson[] | undefined, source: Source) => Task[]} */
export const raised = (outlines = [], { seat, card, piece, isSure, gone }) =>
  outlines.map((outline) => ({ ...outline, seat, card, piece, gone, isSure: isSure && !outline.mayNotRun }));

/** The seats whose cards or figures an effect reaches. @type {(task: Task) => Seat[]} */
export const reachOf = ({ seat, side, pick }) =>
  side === "either" || ["attacker", "defender"].includes(pick) ? SEATS : [side === "own" ? seat : otherSeat(seat)];

/** The pieces that an effect may pick. @type {(sketch: Sketch, task: Task) => Piece[]} */
export function piecesFor(sketch, task) {
  const { attacker, defender } = sketch.table.fight ?? {};
  const only = { self: [task.piece], attacker: [attacker], defender: [defender], fighters: [attacker, defender] }[
    task.pick
  ];
  /** @type {(seat: Seat, piece: Piece) => boolean} */
  const isSpared = (seat, piece) =>
    task.gone?.includes(piece.id) ||
    (task.but === "self" && piece.id === task.piece) ||
    (task.but === "namesakes" && piece.card === task.card) ||
    (task.resting === !piece.resting && isKnown(piece, "resting")) ||
    task.spares[seat === task.seat ? "own" : "enemy"].some((word) => sketch.cards[piece.card].keywords.includes(word));
  return reachOf(task).flatMap((seat) =>
    sketch.table[seat].play.filter((piece) => (only?.includes(piece.id) ?? true) && !isSpared(seat, piece)),
  );
}

/** The cards of a pile that an effect may pick. @type {(sketch: Sketch, task: Task) => string[]} */
export const pileFor = ({ table, cards }, task) =>
  table[reachOf(task)[0]].pile.flatMap((key) => (key && [cards[key].kind, ""].includes(task.kind) ? key : []));

/** @type {(sketch: Sketch, task: Task) => boolean} */
function mayBeAsked(sketch, task) {
  const [{ play, pile }, sides] = [sketch.spec.zones, reachOf(task).map((seat) => sketch.table[seat])];
  if (!task.zone || sketch.mayLag) return true;
  if (task.zone === play) return piecesFor(sketch, task).length > 0 || sides.some((side) => !isKnown(side, "play"));
  if (task.zone === pile) return pileFor(sketch, task).length > 0 || !isKnown(sides[0], "pile");
  return sides[0][task.zone === "hand" ? "hand" : "deck"] > 0 || !isKnown(sides[0], task.zone);
}

/** Whether the reducer surely stops at a question, and would take this answer. @type {(sketch: Sketch, task: Task, answer?: Value) => boolean} */
function isSurelyAsked(sketch, task, answer) {
  const { play, pile } = sketch.spec.zones;
  if (!task.isSure || !task.changes || sketch.mayLag) return false;
  if (!task.zone) return true;
  if (task.zone === pile || task.to === play || task.kind || task.named) return false;
  if (task.zone !== play) return isKnown(sketch.table[reachOf(task)[0]], task.zone);
  return piecesFor(sketch, task).some(
    (piece) =>
      (typeof answer !== "number" || answer === piece.id) &&
      isKnown(piece, "play") &&
      (task.resting === null || isKnown(piece, "resting")),
  );
}

/** Queues a card's effects ahead of those that wait. @type {(sketch: Sketch, source: Source, trigger: string) => void} */
export function raiseNext(sketch, source, trigger) {
  const tasks = sketch.tasksOf(source, trigger);
  const isTooLong = tasks.length > 0 && (source.gone?.length ?? 0) > LONGEST_CHAIN;
  sketch.queue.unshift(...(isTooLong ? raised([ANYTHING], source) : tasks));
}

/** Doubts what an effect may change. @type {(sketch: Sketch, task: Task, changes?: string[] | null, picked?: Piece[]) => void} */
function touch(sketch, task, changes = task.changes, picked = undefined) {
  const { table, spec } = sketch;
  const isOnPieces = task.zone === spec.zones.play;
  sketch.booked.push(...raised(task.later, task));
  // A piece that the sketch does not have may leave, and raise effects of its own.
  const mayMoveOthers = isOnPieces && task.to && ["ask", "all"].includes(task.pick);
  if (mayMoveOthers && reachOf(task).some((seat) => !isKnown(table[seat], "play")))
    sketch.queue.unshift(...raised([ANYTHING], task));
  if (!changes) {
    doubtTable(table);
    sketch.tally = null;
  } else if (isOnPieces && task.to) {
    for (const piece of piecesFor(sketch, task)) sketch.mayLeave(piece, task.to, task.fires, task.gone);
  } else {
    const pieces = isOnPieces ? (picked ?? piecesFor(sketch, task)) : null;
    for (const figure of changes) for (const seat of reachOf(task)) sketch.doubtFigure(seat, figure, pieces);
  }
}

/** Goes through the queue, as far as the next question that may be open. @param {Sketch} sketch */
export function runToQuestion(sketch) {
  for (let [next] = sketch.queue; next; [next] = sketch.queue) {
    if (typeof next !== "function" && next.asks && mayBeAsked(sketch, next)) break;
    sketch.queue.shift();
    if (typeof next === "function") next(sketch);
    else if (!next.asks) touch(sketch, next);
  }
  sketch.recount();
}

/** The question at the head of the queue. @type {(sketch: Sketch) => Task | undefined} */
export const headOf = ({ queue: [head] }) => (typeof head === "function" ? undefined : head);

/** Whether the reducer surely waits at the head of the queue, so that nothing behind it has run. @param {Sketch} sketch */
export function isWaiting(sketch) {
  const head = headOf(sketch);
  return head ? isSurelyAsked(sketch, head) : !(sketch.mayLag && sketch.table.fight);
}

/**
 * Drops the first question with no answer. Either it was not asked, or its answer is not known.
 * @param {Sketch} sketch
 * @param {boolean} hasGoneOn Whether play has gone past it. Until then, the server supplies no answer.
 */
export function passOver(sketch, hasGoneOn) {
  const task = /** @type {Task} */ (sketch.queue.shift());
  const mayBeAnswered = sketch.mayLag || (hasGoneOn && task.mayBeSupplied);
  if (mayBeAnswered || !task.changes || (hasGoneOn && task.isSure)) {
    const turnsUpCard = task.to === sketch.spec.zones.play || task.name in (sketch.recording.answers ?? {});
    const following = mayBeAnswered && turnsUpCard ? [ANYTHING] : Object.values(task.after).flat();
    sketch.queue.unshift(...raised(following, { ...task, isSure: false }));
    touch(sketch, task);
  }
  runToQuestion(sketch);
}

/**
 * Passes over questions, and ends a fight, until one is found that could take an answer.
 * @type {(sketch: Sketch, takes: (task: Task) => boolean) => Task | undefined}
 */
export function seek(sketch, takes) {
  for (let head = headOf(sketch); head || sketch.table.fight; head = headOf(sketch)) {
    if (!head) sketch.resolve();
    else if (takes(head)) return head;
    else passOver(sketch, true);
  }
  return undefined;
}

/** @type {(sketch: Sketch, task: Task, value: Value) => void} */
function useAnswer(sketch, task, value) {
  const { zone, to, fires, words, changes } = task;
  if (typeof value === "string" && words.includes(value)) {
    sketch.queue.unshift(...raised(task.after[value], { ...task, isSure: true }));
    if (!zone && value !== "none") touch(sketch, task, changes?.includes(value) ? [value] : changes);
  } else if (!to) {
    touch(sketch, task, changes, typeof value === "number" ? [sketch.piece(value)] : undefined);
  } else {
    const seat = typeof value === "number" ? sketch.owner(value) : reachOf(task)[0];
    const card = typeof value === "number" ? sketch.piece(value).card : value;
    const piece = sketch.shift(seat, value, zone, to);
    raiseNext(sketch, { seat, card, piece, isSure: true }, fires);
    sketch.recording.answers?.[task.name]?.(sketch, seat, card);
  }
}

/**
 * Gives an answer to the question that it is for. With no `value`, the question is skipped.
 * @type {(sketch: Sketch, seat: Seat, value?: Value) => void}
 */
export function answer(sketch, seat, value) {
  const { play } = sketch.spec.zones;
  const owner = typeof value === "number" ? sketch.owner(value) : null;
  const isCard = value === null || String(value) in sketch.cards;
  /** @param {Task} task */
  const fits = (task) => {
    if (owner) return task.zone === play && reachOf(task).includes(owner);
    return isCard ? !["", play].includes(task.zone) : value === undefined || task.words.includes(String(value));
  };
  const takes = (/** @type {Task} */ task) => !task.changes || (task.seat === seat && fits(task));
  if (!seek(sketch.copy(), takes)) sketch.loseTrack();
  const task = /** @type {Task} */ (seek(sketch, takes));
  const beyond = sketch.copy();
  passOver(beyond, true);
  const isGone = owner && !sketch.piece(Number(value));
  sketch.mayLag ||=
    !task.changes || Boolean(isGone) || (!isSurelyAsked(sketch, task, value) && Boolean(seek(beyond, takes)));
  if (!task.changes) return; // It may ask more.
  if (sketch.mayLag) return passOver(sketch, true);
  sketch.queue.shift();
  if (value !== undefined) useAnswer(sketch, task, value);
}
