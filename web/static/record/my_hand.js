// Naming the cards of a hand: at set-up, after a draw, when one is seen, and at the result.
//
// The cards that are tapped wait here, and go as one `holds` line: by themselves once there are
// enough, or as soon as the scorer goes on to something else.

/** @import { HandJson } from "#server" */
/** @import { Seat, Side } from "../board/state.js" */
import { otherSeat } from "../board/state.js";
import { closeDialog } from "../dialog.js";
import { keep, recall } from "../kept.js";
import { t } from "../words.js";
import { mySeat } from "./my_seat.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { isBlind, pick, redraw, send, session, submit, unshown } from "./session.js";
import { recording, setting } from "./setting.js";

/**
 * @typedef {"opening" | "drawn" | "mine" | "seen" | "last"} Occasion
 *
 * @typedef {object} Naming A hand whose cards are being named.
 * @property {Seat} seat
 * @property {Occasion} occasion
 * @property {string[]} picks The keys of the cards tapped so far.
 * @property {boolean} [isOffer] Whether the recorder asked by itself.
 */

/** @type {Naming | null} */
let begun = null;

const MOST_SKIPS_KEPT = 200;
const skipKey = (/** @type {Occasion} */ occasion) => `hand-skipped:${occasion}`;

/** The ids of the latest matches in which this device skipped a question. @type {(occasion: Occasion) => string[]} */
const skippedIn = (occasion) => recall(skipKey(occasion)) ?? [];

/** @type {(keys: (string | null)[], key: string) => number} */
export const copiesIn = (keys, key) => keys.filter((each) => each === key).length;

/** A seat's hand. With no server it is as the sketch has it, and has no limit if its size is not known. @type {(seat: Seat) => HandJson} */
export function handOf(seat) {
  const { held, board, outcome } = recorderState();
  if (!isBlind() || !unshown().length) return held[seat];
  const { known, hand, unknown } = /** @type {Side} */ (board[seat]);
  const room = unknown?.includes("hand") ? Infinity : Math.max(hand - known.length, 0);
  const unnamed = outcome ? 0 : room;
  return { ...held[seat], known, unnamed, drawn: Math.min(unnamed, 1), coming: 0, leadUp: [], last: null };
}

/** How many more cards there are to tap. @param {Naming} naming */
export function cardsToTap({ seat, occasion, picks }) {
  const { unnamed, drawn, coming } = handOf(seat);
  return (occasion === "drawn" ? coming || drawn : unnamed) - picks.length;
}

/** How many more copies of a card the hand could hold. @type {(naming: Naming, key: string) => number} */
export function spareCopies({ seat, picks }, key) {
  const [{ listed, known }, { pile, play }] = [handOf(seat), recorderState().board[seat]];
  const placed = [...known, ...picks, ...pile, ...play.map(({ card }) => card)];
  return (listed ? (listed[key] ?? 0) : recording.copies) - copiesIn(placed, key);
}

/** The question that the recorder puts to a player by itself, if one is due. @type {() => Naming | null} */
function offer() {
  const [seat, { first, board, outcome }] = [mySeat(), recorderState()];
  const isSending = !isBlind() && unshown().length > 0;
  if (!seat || !first || isSending || Object.keys(session.picked).length) return null;
  const { known, unnamed, last } = handOf(seat);
  const occasion = outcome ? "last" : "opening";
  const isDue = outcome ? last && !last.isAnswered : !board.turn && !known.length;
  return isDue && unnamed > 0 && !skippedIn(occasion).includes(setting.id)
    ? { seat, occasion, picks: [], isOffer: true }
    : null;
}

/** The hand that is being named now, if one is. @type {() => Naming | null} */
export function currentNaming() {
  const isOver = Boolean(recorderState().outcome);
  // The match may have ended, or been reopened, on another device.
  if (begun && (isOver !== (begun.occasion === "last") || (isOver && !handOf(begun.seat).last))) begun = null;
  if (begun && !begun.picks.length && cardsToTap(begun) <= 0) begun = null;
  return begun ?? offer();
}

/** Records the cards that have been tapped. @param {Naming} naming */
export function sendPicks({ seat, occasion, picks }) {
  if (!picks.length) return;
  const { known, last, leadUp } = handOf(seat);
  // A `holds` gives the fewest copies held, so it must repeat those that are known already.
  const keys = [...(last?.known ?? known).filter((key) => picks.includes(key)), ...picks.splice(0)];
  const line = `${seat} holds ${keys.map((key) => recorderCards()[key].label).join(", ")}`;
  const changes = last && [{ insert_before: last.before, line }];
  if (changes) submit({ route: "corrections", body: { changes }, label: t("hand-last-label") });
  else send(...(occasion === "drawn" ? leadUp : []), { seat, verb: "holds", on: keys, line });
}

/** Stops naming, and records what has been tapped. @param {Naming} naming */
export function finishNaming(naming) {
  begun = null;
  sendPicks(naming);
  redraw();
}

/** Declines an offer, which is then not made again in this match. @param {Naming} naming */
export function skipNaming(naming) {
  keep(skipKey(naming.occasion), [...skippedIn(naming.occasion), setting.id].slice(-MOST_SKIPS_KEPT));
  finishNaming(naming);
}

/** Keeps the tray on this hand, though an offer's reason may pass. @param {Naming} naming */
export function carryOn(naming) {
  begun = naming;
}

/** Adds a copy of a card. A tap on one that has no copy left takes it out again. @type {(naming: Naming, key: string) => void} */
export function tapCard(naming, key) {
  begun = naming;
  const isTakenOut = naming.picks.includes(key) && spareCopies(naming, key) <= 0;
  naming.picks = isTakenOut ? naming.picks.filter((each) => each !== key) : [...naming.picks, key];
  if (cardsToTap(naming) > 0) return redraw();
  closeDialog();
  finishNaming(naming);
}

/** Why a seat's hand would be named now, or nothing if it has no card to name. @type {(seat: Seat) => Occasion | null} */
function occasionFor(seat) {
  const { first, board, outcome } = recorderState();
  const { unnamed, drawn, coming } = handOf(seat);
  if (!first) return null;
  if (seat !== mySeat()) return unnamed && !outcome ? "seen" : null;
  if (outcome) return unnamed ? "last" : null;
  if (!board.turn && unnamed) return "opening";
  if (coming || drawn) return "drawn";
  return unnamed ? "mine" : null;
}

/**
 * What a tap on a seat's hand does. Gives nothing for a hand with no card to name, which is then listed.
 * @type {(seat: Seat) => (() => void) | undefined}
 */
export function handControl(seat) {
  const occasion = occasionFor(seat);
  if (!occasion) return undefined;
  return () => {
    const was = begun;
    if (was) finishNaming(was);
    if (was?.seat !== seat) begun = { seat, occasion, picks: [] };
    pick();
  };
}

/** What the menu's entry does: it names the opponent's cards or, for a scorer, those of the player who waits. */
export function seenHandControl() {
  const [me, { acting }] = [mySeat(), recorderState()];
  return handControl(otherSeat(me ?? (acting || "A")));
}

/** Going on to anything else records the cards tapped so far, except that Undo takes back the last. @param {Event} event */
function leave(event) {
  const target = /** @type {Element} */ (event.target);
  if (!begun || target.closest("#tray, dialog, .of-hand")) return;
  if (event.type === "click" && !target.closest("button, a")) return;
  if (target.closest("#undo") && begun.picks.length) {
    begun.picks.pop();
    event.stopPropagation();
    redraw();
  } else finishNaming(begun);
}

// On the body, so that the guard against slips has had its say first.
for (const type of ["click", "submit"]) document.body.addEventListener(type, leave, { capture: true });
