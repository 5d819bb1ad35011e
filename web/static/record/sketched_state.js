// Works out the recorder's state with no server, from the last state that it sent and the taps that it has not seen.

/** @import { HandOfferJson, RecorderStateJson } from "#server" */
/** @import { Table } from "../board/state.js" */
/** @import { Move, OwnCard } from "./sketch.js" */
/** @import { Wanted } from "./wanted.js" */
import { SEATS } from "../board/state.js";
import { isKnown } from "../board/unknown.js";
import { unquoted } from "../seating.js";
import { t } from "../words.js";
import { doubt, doubtTable } from "./doubt.js";
import { lineOf, plainMoveIn, spelt } from "./notation.js";
import { ANYTHING, runToQuestion } from "./pending.js";
import { isAdjustment, recording, setting } from "./setting.js";
import { Sketch } from "./sketch.js";
import { handsOf, labelsOf, likelyMoves, nextQuestion } from "./sketched_offers.js";
import { catchUp, movesToward } from "./wanted.js";

/**
 * @typedef {object} OutboxItem A request that waits in the outbox.
 * @property {string} key
 * @property {string} route
 * @property {{joined?: boolean, changes?: {amend?: string, line?: string}[], wanted?: Wanted}} body
 * @property {string} [line]
 * @property {string} [label] What to call it if it has no line.
 * @property {string[]} [lines] A catch-up as a sheet would have it, with nothing worked out.
 * @property {Move} [move]
 * @property {number} gives The id of a piece that it brings in.
 * @property {OwnCard} [defines]
 */

const STEP = /^(@\S+ )?(\? )?[AB] /i;

const endsMatch = (/** @type {OutboxItem} */ { line = "" }) => /^([AB] (concede|stalemate)$|result:)/.test(line);

/**
 * The items that no waiting undo takes back, and how many stored changes the others undo or redo.
 * @param {OutboxItem[]} items
 */
export function standing(items) {
  /** @type {(OutboxItem[] | null)[]} */
  const undone = [];
  /** @type {OutboxItem[][]} */
  const taps = [];
  let redone = 0;
  for (const item of items) {
    if (item.route === "undo") undone.push(taps.pop() ?? null);
    else if (item.route === "redo" && !undone.length) redone += 1;
    else if (item.route === "redo") taps.push(...undone.splice(-1).filter((tap) => tap !== null));
    else taps.push([...((item.body.joined && taps.pop()) || []), item]);
  }
  return { taps: taps.flat(), undone: undone.filter((tap) => !tap).length, redone };
}

/**
 * Whether an undo can be shown with no server. Of the stored changes, a sketch can undo only the last tap's steps.
 * @type {(state: RecorderStateJson, items: OutboxItem[]) => boolean}
 */
export function canSketchUndo({ undo, afterUndo }, items) {
  const { taps, undone } = standing(items);
  return taps.length > 0 || (!undone && Boolean(afterUndo || !undo));
}

/** @type {(kind: string, name: string) => string} */
export const keyUntilStored = (kind, name) => `new ${kind} ${name}`;

/** Gives a move with the server's key for any card that was defined with no server, and has been stored since. @type {(move: Move, cards: Sketch["cards"]) => Move} */
function upToDate(move, cards) {
  const keys = new Map(Object.values(cards).map(({ key, kind, name }) => [keyUntilStored(kind, name), key]));
  return { ...move, on: move.on.map((value) => keys.get(String(value)) ?? value) };
}

/** The sketch of the table that the server last sent, or of the one before it. @type {(state: RecorderStateJson, cards: Sketch["cards"], goesBack: boolean) => Sketch} */
function resumed(state, cards, goesBack) {
  const { board, underWay } = (goesBack && state.afterUndo) || state;
  const sketch = new Sketch(recording, { ...setting, goals: state.goals, options: state.options }, board, { ...cards });
  sketch.resume(underWay, board.question?.text);
  sketch.table.question = null;
  if (!board.turn) sketch.table.active = state.first ?? "A";
  if (goesBack) return sketch;
  sketch.cause = state.cause;
  if (state.questions.some(({ forced }) => !forced) || !board.turn) return sketch;
  const isOffered = (/** @type {string} */ name) =>
    state.offers.some(({ seat, verb }) => seat === state.acting && verb === name);
  for (const { name } of setting.verbs) if (!isOffered(name)) sketch.spent.add(name);
  return sketch;
}

/** Applies a header line. Says whether the steps so far may now replay differently. @type {(sketch: Sketch, header: RecorderStateJson["header"], line: string) => boolean} */
function amend({ table, cards }, header, line) {
  const [, key = "", value] = line.match(/^([^:]*): ?(.*)$/) ?? [];
  const [earlier, field, seat] = [header[key], key.split(" ")[0], SEATS.find((each) => key.endsWith(` ${each}`))];
  header[key] = value;
  if (value === earlier) return false;
  if (key === "first" && !table.turn) table.active = value === "B" ? "B" : "A";
  if (seat && ["deck", "size"].includes(field)) doubt(table[seat], "deck");
  const isNamed = (/** @type {OwnCard} */ { kind, name }) => kind === setting.leader && name === unquoted(value);
  if (seat && field === setting.leader) table[seat].leader = Object.values(cards).find(isNamed)?.key ?? null;
  return key === "option" || (table.turn > 0 && (key === "first" || (field === setting.leader && Boolean(earlier))));
}

/**
 * Adds a card that the server has not seen. An effect gets the outline of any card's that is written alike.
 * Says whether the card now plays differently.
 * @type {(cards: Sketch["cards"], card: OwnCard) => boolean}
 */
function define(cards, card) {
  const { triggers } = setting.kinds[card.kind];
  /** @type {(card: OwnCard, trigger: string) => string[]} */
  const effectsOf = ({ written }, trigger) => /** @type {unknown[]} */ (written[trigger] ?? []).map(canonical);
  const outlined = new Map(
    Object.values(cards).flatMap((other) =>
      Object.entries(other.outlines ?? {}).flatMap(([trigger, outlines]) =>
        effectsOf(other, trigger).map((effect, at) => /** @type {const} */ ([effect, outlines[at]])),
      ),
    ),
  );
  // The server may leave a use to the scorer, if an effect like it has been tapped in already.
  const outlineOf = (/** @type {string} */ effect) => ({ ...(outlined.get(effect) ?? ANYTHING), mayNotRun: true });
  const outlines = Object.fromEntries(triggers.map((trigger) => [trigger, effectsOf(card, trigger).map(outlineOf)]));
  const rulesOf = (/** @type {OwnCard} */ each) =>
    canonical([each.stats, [...each.keywords].sort(), triggers.map((trigger) => effectsOf(each, trigger))]);
  const earlier = cards[card.key];
  cards[card.key] = { ...card, outlines };
  return Boolean(earlier) && rulesOf(earlier) !== rulesOf(card);
}

/** JSON in which the order of keys makes no difference. @param {unknown} value */
const canonical = (value) =>
  JSON.stringify(value, (_, part) => (part?.constructor === Object ? Object.entries(part).sort() : part));

/** The move that an item makes, if the sketch can tell. @type {(sketch: Sketch, item: OutboxItem, hands: HandOfferJson[]) => Move | undefined} */
function moveOf(sketch, { move, line = "" }, stored) {
  const known = move && upToDate(move, sketch.cards);
  const isOnTable = (/** @type {Move["on"][number]} */ value) => typeof value !== "number" || sketch.piece(value);
  if (known?.on.every(isOnTable)) return known;
  // It was typed, or names a piece by an id from an earlier sketch.
  const [hands, labels, typed] = [handsOf(sketch, stored), labelsOf(sketch), line.replace(/^(@\S+ )?(\? )?| !$/g, "")];
  const offered = [...(nextQuestion(sketch, hands, "", new Set())?.answers ?? []), ...likelyMoves(sketch, hands)];
  const isMeant = (/** @type {Move} */ each) => spelt(lineOf(each, sketch.cards, labels)) === spelt(typed);
  return plainMoveIn(typed, sketch.cards) ?? offered.find(isMeant);
}

/**
 * Applies an item of the outbox to a sketch.
 * @param {Sketch} sketch
 * @param {RecorderStateJson} state Its header is amended in place.
 * @param {OutboxItem} item
 * @param {string[]} steps The lines of the steps so far.
 * @returns {boolean} Whether it may change how earlier steps replay, so that nothing is known any more.
 */
function enter(sketch, { header, hands }, item, steps) {
  const { body, defines, line = "", gives } = item;
  if (defines) {
    const { turn, A, B } = sketch.table;
    const isLeader = turn > 0 && [A.leader, B.leader].includes(defines.key);
    const mayHaveActed = isLeader || steps.some((step) => step.includes(JSON.stringify(defines.name).slice(1, -1)));
    return define(sketch.cards, defines) && mayHaveActed;
  }
  if (body.changes) {
    const isHolds = (/** @type {string} */ added) => plainMoveIn(added, sketch.cards)?.verb === "holds";
    return body.changes
      .map((change) => (change.amend ? amend(sketch, header, change.amend) : !isHolds(change.line ?? "")))
      .includes(true);
  }
  if (body.wanted) catchUp(sketch, body.wanted);
  if (body.wanted || /^\s*([#＃]|(@\S+ )?~|result:)/.test(line)) return false;
  const move = moveOf(sketch, item, hands);
  if (move) {
    sketch.draw(move, gives, isAdjustment(move.verb));
    if (sketch.cause && isAdjustment(move.verb)) sketch.cause = { ...sketch.cause, due: false };
    return false;
  }
  sketch.loseTrack();
  doubt(sketch.table, "turn");
  return !STEP.test(line); // It may be a card's definition.
}

/**
 * Gives the sketch after the waiting items, and the recorder's state with their header and the table before the last.
 * @type {(stored: {desk: RecorderStateJson, cards: Sketch["cards"]}, items: OutboxItem[]) => {sketch: Sketch, state: RecorderStateJson, isLost: boolean}}
 */
function sketchAfter({ desk, cards }, items) {
  const { taps, undone, redone } = standing(items);
  const [sketch, state] = [resumed(desk, cards, undone > 0), { ...desk, header: { ...desk.header } }];
  const steps = desk.sheet.split("\n").filter((line) => STEP.test(line));
  let before = sketch.table;
  let isLost = redone > 0 || undone > (desk.afterUndo ? 1 : 0);
  for (const item of taps) {
    if (item === taps.at(-1)) before = structuredClone(sketch.table);
    isLost = enter(sketch, state, item, steps) || isLost;
    if (!item.defines) steps.push(item.line ?? JSON.stringify(item.body));
  }
  runToQuestion(sketch);
  return { sketch, state: { ...state, before }, isLost };
}

/** The sketch's table as it is to be drawn. @type {(sketch: Sketch, isLost: boolean) => Table} */
function boardOf(sketch, isLost) {
  const table = sketch.shown();
  if (isLost) doubtTable(table);
  const pieces = SEATS.flatMap((seat) => table[seat].play);
  const fighters = sketch.fighters.flatMap(({ id }) => pieces.filter((piece) => piece.id === id));
  const isOpen = fighters.every((piece) => isKnown(piece, "play"));
  const { strength } = setting;
  const sums = fighters.map((piece) => (isOpen && isKnown(piece, strength) ? String(piece.stats[strength]) : "?"));
  return { ...table, fight: table.fight && { ...table.fight, sums } };
}

/**
 * Gives the recorder's state and cards after the waiting items, with whatever they leave in doubt marked.
 * @param {{desk: RecorderStateJson, cards: Record<string, OwnCard>}} stored What the server last sent.
 * @param {OutboxItem[]} items
 * @param {Set<string | undefined>} closed The ids of questions that did not arise.
 */
export function sketched(stored, items, closed) {
  const { taps, undone, redone } = standing(items);
  if (!taps.length && !undone && !redone) return stored;
  const { sketch, state, isLost } = sketchAfter(stored, items);
  const [{ cards }, board] = [sketch, boardOf(sketch, isLost)];
  const [hands, labels] = [handsOf(sketch, state.hands), labelsOf(sketch)];
  const lastMove = taps.findLast(({ move }) => !move || !(isAdjustment(move.verb) || move.verb === "holds"));
  const question = nextQuestion(sketch, hands, lastMove?.key ?? `after ${state.head}`, closed);
  const moves = [...(question?.answers ?? []), ...likelyMoves(sketch, hands)];
  const changes = {
    board,
    ...labels,
    hands,
    first: state.header.first || null,
    acting: hands[0]?.seat ?? board.active,
    outcome: taps.some(endsMatch) ? t("ended-unchecked") : undone ? null : state.outcome,
    cause: sketch.cause,
    keeping: null,
    finishing: null,
    afterEnd: [],
    questions: question ? [{ seat: question.seat, text: question.text, guess: question.id }] : [],
    offers: moves.map((move) => ({ ...move, line: lineOf(move, cards, labels) })),
  };
  return { desk: { ...state, ...changes }, cards };
}

/**
 * A catch-up as sheet lines that need no server: each missed turn, and adjustments that make the table match.
 * @type {(stored: {desk: RecorderStateJson, cards: Sketch["cards"]}, items: OutboxItem[], wanted: Wanted) => string[]}
 */
export function linesToward(stored, items, wanted) {
  const { sketch } = sketchAfter(stored, items);
  const lines = [];
  sketch.closeQuestions();
  /** A name may fit two cards, of which the seat's deck list has only one. @type {(move: Move) => Move} */
  const asListed = ({ seat, verb, on: [what, ...rest] }) => {
    const keys = stored.desk.hands.flatMap((hand) => (hand.seat === seat ? hand.cards : []));
    const isAlike = (/** @type {string | null} */ key) =>
      key && sketch.cards[key].name === sketch.cards[what ?? ""]?.name;
    const isPiled = rest[1] === setting.zones.pile && !keys.includes(String(what));
    return { seat, verb, on: [(isPiled && keys.find(isAlike)) || what, ...rest] };
  };
  for (const each of movesToward(sketch, wanted)) {
    const move = each.verb === "move" ? asListed(each) : each;
    lines.push(lineOf(move, sketch.cards, labelsOf(sketch)));
    sketch.draw(move, -1000 - lines.length, isAdjustment(move.verb));
    sketch.closeQuestions();
  }
  return lines;
}
