// The table that a player is making match the real one, and the server's answer to it.
//
// The draft holds only what has been touched, in the form of the replay JSON. The server works out the rest.

/** @import { CaughtUpJson } from "#server" */
/** @import { Seat, Table } from "../board/state.js" */
import { keep, recall } from "../kept.js";
import { call } from "../server.js";
import { t } from "../words.js";
import { mySeat } from "./my_seat.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { isBlind, linesFor, outbox, redraw, send, submit, unshown } from "./session.js";
import { setting } from "./setting.js";
import { shifted } from "./slips.js";
import { laidOver, withWanted } from "./wanted.js";

/**
 * @typedef {Record<string, number | string[]>} WantedSide Numbers, and lists of cards' names.
 * @typedef {{turn: number, A: WantedSide, B: WantedSide}} Wanted
 * @typedef {{message: string}} Problem
 *
 * @typedef {object} Draft
 * @property {Wanted} wanted
 * @property {Wanted[]} earlier What was wanted before each touch, for undo.
 * @property {boolean} midTurn Whether moves of the turn that is being played may have been missed too.
 * @property {boolean} [isTurnChosen] Whether the player has said how many turns were missed.
 * @property {number} [sentAt] The head at which it was sent to be stored, while that is unanswered.
 */

const KEPT_AS = `catch-up:${setting.id}`;
const PATIENCE_SECONDS = 10;

/** It outlives a reload, since a phone may drop the page while its owner plays. @type {Draft | null} */
let draft = recall(KEPT_AS);
/** How many turns a draft is to begin with, once the taps before it have reached the table. @type {number | null} */
let beginning = null;
/** The server's last answer, and the question that it answers. @type {{asked: string, way?: CaughtUpJson, problem?: Problem}} */
let answer = { asked: "" };
let isAsking = false;

export const isCatchingUp = () => Boolean(draft);
export const isSent = () => draft?.sentAt !== undefined;
export const canUndoTouch = () => Boolean(draft?.earlier.length) && !isSent();

/** @returns {Wanted} */
export function wanted() {
  if (!draft) throw new Error("No table is being made to match.");
  // Another device may have recorded past the turn that was wanted.
  return { ...draft.wanted, turn: Math.max(draft.wanted.turn, recorderState().board.turn) };
}

/** The set-up is no turn, so missing one from there leads to turn 2. */
const presentTurn = () => Math.max(recorderState().board.turn, 1);
export const turnsMissed = () => Math.max(wanted().turn - presentTurn(), 0);
const turnAfter = (/** @type {number} */ missed) => (missed ? presentTurn() + missed : recorderState().board.turn);

const question = () => JSON.stringify({ head: recorderState().head, wanted: wanted(), mid_turn: draft?.midTurn });
const isAnswered = () => !isBlind() && answer.asked === question();

export const isWorkingOut = () => Boolean(draft) && !isBlind() && !isAnswered();

/** The way that the server found to the wanted table, once it has answered. */
export const way = () => (isAnswered() ? answer.way : undefined);
export const problem = () => (isAnswered() ? answer.problem : undefined);

/** With no server, that needs no working out, and so leaves the other figures known. */
function setsOnlyTracks() {
  const { A, B } = wanted();
  return !turnsMissed() && Object.keys({ ...A, ...B }).every((name) => name in recorderState().goals);
}

/** With no server to say which cards stayed in play, accepting the board vouches for those that it shows. @returns {Wanted} */
function vouched() {
  if (!isBlind() || setsOnlyTracks()) return wanted();
  const side = (/** @type {Seat} */ seat) => ({
    [setting.zones.play]: recorderState().board[seat].play.map(({ card }) => recorderCards()[card].name),
    ...wanted()[seat],
  });
  return { ...wanted(), A: side("A"), B: side("B") };
}

/** The likeliest table. Until the server has answered a touch, that touch is laid over the last. @returns {Table} */
export function shownTable() {
  if (isBlind()) return (setsOnlyTracks() ? laidOver : withWanted)(recorderState().board, vouched(), recorderCards());
  const last = answer.way?.board.turn === wanted().turn ? answer.way.board : recorderState().board;
  return way()?.board ?? laidOver(last, wanted(), recorderCards());
}

/** @param {Draft | null} next */
function setDraft(next) {
  draft = next;
  keep(KEPT_AS, draft);
  if (!draft) answer = { asked: "" };
}

/** @param {number} missed With 0 turns, the table is only put right. */
export function beginCatchingUp(missed) {
  beginning = missed;
  redraw();
}

export function cancelCatchingUp() {
  setDraft(null);
  redraw();
}

/** @param {Partial<Wanted>} changes */
function change(changes) {
  if (!draft || isSent()) return;
  setDraft({ ...draft, wanted: { ...draft.wanted, ...changes }, earlier: [...draft.earlier, draft.wanted] });
  redraw();
}

/**
 * Whether a touch shows that the waiting player has had a turn too, as when End turn was never tapped.
 * @type {(seat: Seat, parts: WantedSide) => boolean}
 */
function showsAnotherTurn(seat, parts) {
  const { board, goals } = recorderState();
  if (draft?.isTurnChosen || turnsMissed() !== 1 || seat === board.active || seat === mySeat()) return false;
  const cards = parts[setting.zones.play];
  const hasAdvanced = Object.keys(goals).some((track) => Number(parts[track]) > board[seat].gauges[track]);
  return hasAdvanced || (Array.isArray(cards) && cards.length > board[seat].play.length);
}

/** @type {(seat: Seat, parts: WantedSide) => void} */
export const want = (seat, parts) =>
  change({ [seat]: { ...wanted()[seat], ...parts }, ...(showsAnotherTurn(seat, parts) && { turn: turnAfter(2) }) });

/** @param {number} missed */
export function wantTurnsMissed(missed) {
  if (draft) draft.isTurnChosen = true;
  change({ turn: turnAfter(missed) });
}

export function undoTouch() {
  const last = draft?.earlier.at(-1);
  if (draft && last) setDraft({ ...draft, wanted: last, earlier: draft.earlier.slice(0, -1) });
  redraw();
}

/** Queues the table to be stored. With no server, it is worked out when one is back. */
export function acceptTable() {
  if (!draft || isSent()) return;
  if (way()?.lines.length === 0) return cancelCatchingUp();
  if (isBlind() && setsOnlyTracks()) {
    const lines = linesFor(wanted());
    setDraft(null);
    return send(...lines);
  }
  const label = turnsMissed() ? t("catch-up.queued", { count: turnsMissed() }) : t("fix-table");
  const item = {
    route: "catch-up",
    body: { wanted: vouched(), mid_turn: draft.midTurn },
    label,
    lines: linesFor(vouched()),
  };
  setDraft(isBlind() ? null : { ...draft, sentAt: recorderState().head });
  submit(item);
}

async function ask() {
  const asked = question();
  isAsking = true;
  const path = `/api/matches/${setting.id}/catch-up/check`;
  const { ok, status, body, retryMs } = await call(path, JSON.parse(asked), { seconds: PATIENCE_SECONDS });
  const isStale = status === 409; // The next poll brings the table that another device has changed.
  if (retryMs || isStale) await new Promise((resolve) => setTimeout(resolve, retryMs ?? 1000));
  else if (draft) answer = ok ? { asked, way: body } : { asked, way: undefined, problem: body };
  isAsking = false;
  redraw();
}

/** Ends a draft that has been stored or is now queued offline. One that was refused stays, with the cause. */
function followSent(/** @type {Draft} */ { sentAt = 0, ...unsent }) {
  const refused = outbox.refused?.route === "catch-up" && outbox.refused.refusal;
  const isQueued = outbox.items.some((/** @type {{route: string}} */ { route }) => route === "catch-up");
  if (refused && refused.code !== "needs-confirming") {
    outbox.resolve(refused, []);
    if (refused.code !== "stale-head") answer = { asked: question(), problem: refused };
    setDraft(unsent);
  } else if (isBlind() || (!isQueued && outbox.acknowledged > sentAt)) {
    setDraft(null);
    shifted();
  } else if (!isQueued) {
    setDraft(unsent);
  }
}

/** Brings the draft up to date with the recorder's state. Call it before each drawing. */
export function followDraft() {
  const isLevel = () => isBlind() || !unshown().length;
  if (beginning !== null && isLevel()) {
    setDraft({ wanted: { turn: turnAfter(beginning), A: {}, B: {} }, earlier: [], midTurn: beginning > 0 });
    beginning = null;
  }
  if (draft && isSent()) followSent(draft);
  if (draft && (recorderState().outcome || !recorderState().first)) setDraft(null);
  if (draft && !isSent() && isLevel() && isWorkingOut() && !isAsking) ask();
}
