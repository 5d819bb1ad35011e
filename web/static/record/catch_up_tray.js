// The tray and the bar while the board is being made to match the real table.

/** @import { CaughtUpJson } from "#server" */
/** @import { Piece, Seat } from "../board/state.js" */
/** @import { OwnCard } from "./sketch.js" */
import { otherSeat } from "../board/state.js";
import { isKnown } from "../board/unknown.js";
import { searchCards } from "../cards.js";
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h, times } from "../dom.js";
import { t, term } from "../words.js";
import { action, named } from "./buttons.js";
import { addCard, moveSpot, removeCard, setPileSize, spot, takeFromPile } from "./catch_up_board.js";
import {
  acceptTable,
  cancelCatchingUp,
  isSent,
  problem,
  shownTable,
  turnsMissed,
  undoTouch,
  want,
  wanted,
  wantTurnsMissed,
  way,
} from "./catch_up_draft.js";
import { couldHold, likeliestFirst, pickCell } from "./cells.js";
import { copiesIn } from "./my_hand.js";
import { openDefining } from "./new_card.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { isBlind } from "./session.js";
import { recording, setting } from "./setting.js";

const { play, pile } = setting.zones;
const LIKELY_COUNTS = 6;
const MOST_MOVES_TOLD = 2;
const COUNTS_ABOVE = 6; // How far above its present size a hand or a deck can be set with one tap.

/** @type {(seat: Seat, zone: string) => OwnCard[]} */
function cardsFor(seat, zone) {
  const keys = likeliestFirst(seat, couldHold(seat));
  const cards = keys.map((/** @type {string} */ key) => recorderCards()[key]);
  return cards.filter((/** @type {OwnCard} */ { kind }) => zone === pile || kind === setting.fighter);
}

/** Searches all cards, since the real table may hold one that a deck list rules out. */
export function openCatchUpSearch() {
  const { seat, zone } = spot().zone === pile ? spot() : { seat: spot().seat, zone: play };
  const fits = (/** @type {OwnCard} */ { kind }) =>
    zone === pile ? kind !== setting.leader : kind === setting.fighter;
  const add = (/** @type {string} */ name) => {
    closeDialog();
    addCard(seat, zone, name);
    moveSpot({ seat, zone });
  };
  const found = h(".cells", { class: [setting.game] });
  const oninput = () => {
    const cards = searchCards(Object.values(recorderCards()).filter(fits), search.value);
    const cells = cards.map((/** @type {OwnCard} */ card) => pickCell(card, () => add(card.name)));
    fill(found, cells.length ? cells : h("p.quiet", t("cards-not-found")));
  };
  const search = h("input", { type: "search", "aria-label": t("find-hint"), placeholder: t("find-hint"), oninput });
  oninput();
  const define = action(t("define"), () => openDefining(add));
  openDialog(
    t("zone-of", { player: recorderState().players[seat], zone: term(zone) }),
    h(".search", search, define),
    found,
  );
}

/** @type {(seat: Seat, text: string, aside?: unknown) => HTMLElement} */
const heading = (seat, text, aside) => h("p.catch-up-heading", named(seat), h("span", `· ${text}`), aside);

function whoseTurn() {
  const { turn, active } = shownTable();
  return turn > 0 && h("small", t("catch-up.now", { player: recorderState().players[active], turn }));
}

/** Whether every copy that a deck may hold is face up already. @type {(seat: Seat, key: string) => boolean} */
function isUsedUp(seat, key) {
  const side = shownTable()[seat];
  return copiesIn([...side.pile, ...side.play.map(({ card }) => card)], key) >= recording.copies;
}

/** @type {(seat: Seat, zone: string) => HTMLElement} */
function cardsToAdd(seat, zone) {
  const add = (/** @type {string | undefined} */ name) => addCard(seat, zone, name);
  const cell = (/** @type {OwnCard} */ card) => {
    const element = pickCell(card, () => add(card.name), { "data-focus": `add ${card.key}` });
    element.classList.toggle("dim", isUsedUp(seat, card.key));
    return element;
  };
  const word = { class: ["cell", "word"] };
  return h(
    ".cells",
    recording.meetsCards && action([h("b", "＋"), h("small", t("meet"))], () => openDefining(add), word),
    zone === pile && !spot().isNaming && action([h("b", "?"), h("small", t("unseen"))], () => add(undefined), word),
    cardsFor(seat, zone).map(cell),
  );
}

/** @param {Seat} seat */
function unseenCardChoices(seat) {
  const takeOut = () => takeFromPile(seat, shownTable()[seat].pile.lastIndexOf(null));
  return [
    heading(seat, t("catch-up.which-card")),
    h(".catch-up-pile", action(t("catch-up.take-out", { name: "?" }), takeOut)),
    cardsToAdd(seat, pile),
  ];
}

/** @param {Seat} seat */
function pileChoices(seat) {
  const listed = shownTable()[seat].pile.map((key, at) => {
    if (!key) return action("?", () => moveSpot({ seat, zone: pile, isNaming: true }), { "aria-label": t("unseen") });
    const { name } = recorderCards()[key];
    return action(`${name} ✕`, () => takeFromPile(seat, at), { "aria-label": t("catch-up.take-out", { name }) });
  });
  return [
    heading(seat, t("catch-up.add-to", { zone: term(pile) })),
    listed.length > 0 && h(".catch-up-pile", { tabindex: 0 }, listed.reverse()),
    cardsToAdd(seat, pile),
  ];
}

/** @type {(seat: Seat, zone: "hand" | "deck", word: string) => unknown[]} */
function countChoices(seat, zone, word) {
  const now = shownTable()[seat][zone];
  const cell = (/** @type {number} */ count) =>
    action(String(count), () => want(seat, { [zone]: count }), {
      class: ["cell"],
      "aria-pressed": String(count === now && isKnown(shownTable()[seat], zone)),
      "data-focus": `count ${count}`,
    });
  return [
    heading(seat, t("catch-up.size", { zone: term(word) })),
    h(".cells.counts", times(now + COUNTS_ABOVE + 1, cell)),
  ];
}

/** @type {(seat: Seat, zone: string, counts: number[], now: number, choose: (count: number) => void) => HTMLElement} */
function countRow(seat, zone, counts, now, choose) {
  const cell = (/** @type {number} */ count) =>
    action(String(count), () => choose(count), {
      class: ["cell"],
      "aria-label": `${recorderState().players[seat]}: ${term(zone)} ${count}`,
      "aria-pressed": String(count === now),
      "data-focus": `${seat} ${zone} ${count}`,
    });
  return h(".count-row.counts", h("p", named(seat), h("small", term(zone))), counts.map(cell));
}

/** Where the deck is the score, it changes in most turns. So its likely sizes, and the pile's, are one tap away. */
function likelyCounts() {
  const [word, { board, acting }, shown] = [recording.scoreDeck, recorderState(), shownTable()];
  if (!word || !acting) return null;
  const known = (/** @type {Seat} */ seat, /** @type {string} */ place, /** @type {number} */ count) =>
    isKnown(shown[seat], place) ? count : -1;
  const decks = [acting, otherSeat(acting)].map((seat) => {
    const counts = times(LIKELY_COUNTS, (/** @type {number} */ lost) => board[seat].deck - lost);
    const possible = counts.filter((count) => count >= 0);
    return countRow(seat, word, possible, known(seat, "deck", shown[seat].deck), (deck) => want(seat, { deck }));
  });
  const sizes = times(LIKELY_COUNTS, (/** @type {number} */ more) => board[acting].pile.length + more);
  const size = known(acting, "pile", shown[acting].pile.length);
  return [decks, countRow(acting, pile, sizes, size, (count) => setPileSize(acting, count))];
}

/** @type {(seat: Seat, piece: Piece) => unknown[]} */
const cardChoices = (seat, piece) => [
  heading(seat, t(piece.resting ? "catch-up.readied" : "catch-up.rested", recorderCards()[piece.card])),
  h(
    ".choices.lesser",
    action(t("catch-up.gone-to", { zone: term(pile) }), () => removeCard(seat, piece, true)),
    action(t("catch-up.gone-to", { zone: term("hand") }), () => removeCard(seat, piece, false)),
  ),
];

function choices() {
  const { seat, zone, piece, isNaming, word = zone } = spot();
  if (zone === pile) return isNaming ? unseenCardChoices(seat) : pileChoices(seat);
  if (zone === "hand" || zone === "deck") return countChoices(seat, zone, word);
  return [
    piece ? cardChoices(seat, piece) : likelyCounts(),
    heading(seat, t("catch-up.new-card"), whoseTurn()),
    cardsToAdd(seat, play),
  ];
}

function turnStepper() {
  const missed = turnsMissed();
  const step = (/** @type {string} */ sign, /** @type {number} */ by, /** @type {string} */ code) =>
    action(sign, () => wantTurnsMissed(missed + by), {
      "aria-label": t(code),
      "data-focus": code,
      "data-repeats": true,
      disabled: missed + by < 0,
    });
  return h(
    ".catch-up-turns",
    step("−", -1, "catch-up.fewer"),
    h("p", h("b", t("catch-up.turns", { count: missed })), h("small", t("catch-up.missed"))),
    step("＋", 1, "catch-up.more"),
  );
}

export function catchUpTray() {
  const refusal = problem();
  return [
    refusal && h(".problem", { role: "alert" }, h("p", refusal.message), action(t("catch-up.undo"), undoTouch)),
    choices(),
  ];
}

/** Tells a way's moves if they fit in the status line, and otherwise counts them. @param {CaughtUpJson} found */
function summary({ lines, captions }) {
  const moves = captions.filter((_, at) => !["start", "missed", "end"].includes(lines[at].split(" ")[1]));
  return moves.length > MOST_MOVES_TOLD ? t("catch-up.steps", { count: moves.length }) : moves.join(" ");
}

/** Says how the table is explained, or before any touch what to do. */
export function catchUpStatus() {
  const [found, { A, B }] = [way(), wanted()];
  if (isBlind() || !Object.keys({ ...A, ...B }).length) return h("span", t("catch-up.touch"));
  if (!found) return h("span.sending", problem() ? "" : t("catch-up.working"));
  if (found.outcome) return h("span", h("b", found.outcome));
  if (!found.lines.length) return h("span", t("catch-up.already"));
  if (found.is_lawful) return h("span", h("span.tag.good", t("catch-up.likeliest")), " ", summary(found));
  return h("span", turnsMissed() ? t("catch-up.unexplained") : summary(found));
}

export function openWorkedOut() {
  const found = way();
  if (!found?.lines.length) return;
  const steps = found.captions.map((caption) => h("li", caption));
  const isWorkedOut = found.is_lawful || turnsMissed() > 0;
  openDialog(t("catch-up.worked-out"), isWorkedOut && h("p.quiet", t("catch-up.never-graded")), h("ol.queued", steps));
}

export const catchUpExtras = () => [
  action("✕", cancelCatchingUp, { "aria-label": t("cancel"), title: t("cancel"), disabled: isSent() }),
  turnStepper(),
];

export const acceptButton = () =>
  action(t("catch-up.accept"), acceptTable, {
    class: ["primary", "accept"],
    "data-focus": "accept",
    disabled: isSent() || Boolean(problem()),
  });
