// Works out the recorder's state with no server, from the last state that it sent and the taps that it has not seen.

/** @import { HandOfferJson, RecorderStateJson } from "#server" */
/** @import { Piece, Seat } from "../board/state.js" */
/** @import { OpenQuestion, Move, OwnCard, Value } from "./sketch.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { unquoted } from "../seating.js";
import { t } from "../words.js";
import { bareLabel, lineOf } from "./notation.js";
import { isAdjustment, paramsOf, recording, setting } from "./setting.js";
import { Sketch } from "./sketch.js";

/**
 * @typedef {object} OutboxItem A request that waits in the outbox.
 * @property {string} key
 * @property {string} route
 * @property {{joined?: boolean, changes?: {amend?: string}[]}} body
 * @property {string} [line]
 * @property {string} [label] What to call it if it has no line.
 * @property {Move} [move]
 * @property {number} gives The id of a piece that it brings in.
 * @property {OwnCard} [defines]
 */

const HAND_VERBS = setting.verbs.filter(({ params }) => params[0]?.slot === "IN_HAND").map(({ name }) => name);

const endsMatch = (/** @type {OutboxItem} */ { line = "" }) => /^([AB] (concede|stalemate)$|result:)/.test(line);

/** The items that no waiting undo takes back, and whether one reaches a stored step. @param {OutboxItem[]} items */
export function standing(items) {
  /** @type {(OutboxItem[] | null)[]} */
  const undone = [];
  /** @type {OutboxItem[][]} */
  const taps = [];
  for (const item of items) {
    if (item.route === "undo") undone.push(taps.pop() ?? null);
    else if (item.route === "redo") taps.push(...undone.splice(-1).filter((tap) => tap !== null));
    else taps.push([...((item.body.joined && taps.pop()) || []), item]);
  }
  return { taps: taps.flat(), goesBack: undone.includes(null) };
}

/**
 * Whether an undo can be shown with no server. Of the stored changes, a sketch can undo only the last step.
 * @type {(state: RecorderStateJson, items: OutboxItem[]) => boolean}
 */
export function canSketchUndo({ undo, undoesLine }, items) {
  const { taps, goesBack } = standing(items);
  return taps.length > 0 || (!goesBack && (undoesLine || !undo));
}

/** @type {(kind: string, name: string) => string} */
export const keyUntilStored = (kind, name) => `new ${kind} ${name}`;

/** Gives a move with the server's key for any card that was defined with no server, and has been stored since. @type {(move: Move, cards: Sketch["cards"]) => Move} */
function upToDate(move, cards) {
  const keys = new Map(Object.values(cards).map(({ key, kind, name }) => [keyUntilStored(kind, name), key]));
  return { ...move, on: move.on.map((value) => keys.get(String(value)) ?? value) };
}

/** Copies the server's open questions and spent verbs into a sketch. @type {(sketch: Sketch, state: RecorderStateJson) => void} */
function resume(sketch, { board, questions, offers, acting, last, cause }) {
  const open = questions.find(({ forced }) => !forced);
  sketch.cause = cause;
  if (board.question && last?.line.endsWith(" end")) sketch.endTurn();
  sketch.questions =
    open?.scriptQuestions?.map((question) => ({ ...question, seat: open.seat, text: open.text })) ?? [];
  if (open || !board.turn) return;
  const isOffered = (/** @type {string} */ name) => offers.some(({ seat, verb }) => seat === acting && verb === name);
  for (const { name } of setting.verbs) if (!isOffered(name)) sketch.spent.add(name);
}

/** @type {(sketch: Sketch, header: RecorderStateJson["header"], line: string) => void} */
function amend({ table, cards }, header, line) {
  const [, key, value] = line.match(/^([^:]*): ?(.*)$/) ?? [];
  header[key] = value;
  if (key === "first" && !table.turn) table.active = value === "B" ? "B" : "A";
  const seat = SEATS.find((each) => key === `${setting.leader} ${each}`);
  const isNamed = (/** @type {OwnCard} */ { kind, name }) => kind === setting.leader && name === unquoted(value);
  if (seat) table[seat].leader = Object.values(cards).find(isNamed)?.key ?? null;
}

/** @type {(sketch: Sketch, stored: HandOfferJson[]) => HandOfferJson[]} */
function handsOf({ table, cards }, stored) {
  return [table.active, otherSeat(table.active)].flatMap((seat) =>
    HAND_VERBS.map((verb) => {
      const [{ kind, unseen }] = paramsOf(verb);
      const listed = stored.find((hand) => hand.listed && hand.seat === seat && hand.verb === verb);
      const fits = Object.values(cards).filter((card) => (kind ? card.kind === kind : card.kind !== setting.leader));
      return listed ?? { seat, verb, listed: false, cards: [...(unseen ? [null] : []), ...fits.map(({ key }) => key)] };
    }),
  );
}

/** @type {(sketch: Sketch, question: OpenQuestion, hands: HandOfferJson[]) => Value[]} */
function answersTo({ table }, { seat, side, zone, words }, hands) {
  const seats = side === "own" ? [seat] : side === "enemy" ? [otherSeat(seat)] : SEATS;
  const { play, pile } = setting.zones;
  /** @type {(seat: Seat) => Value[]} */
  const candidates = (owner) => {
    if (zone === play) return table[owner].play.map(({ id }) => id);
    if (zone === pile) return table[owner].pile.filter(Boolean);
    return zone ? [null, ...hands.flatMap((hand) => (hand.seat === owner ? hand.cards : []))] : [];
  };
  return [...new Set([...words, ...seats.flatMap(candidates)])];
}

/** @type {(sketch: Sketch, hands: HandOfferJson[]) => Move[]} */
function likelyMoves(sketch, hands) {
  const { table, cards, spent } = sketch;
  const [seat, enemies] = [table.active, table[otherSeat(table.active)].play];
  /** @type {(verb: string, ...on: Value[]) => Move} */
  const own = (verb, ...on) => ({ seat, verb, on });
  const fromHands = hands.flatMap((hand) => {
    const isDue = hand.seat === seat && !spent.has(hand.verb);
    const couldUse = (/** @type {string | null} */ key) =>
      key && recording.couldUse ? recording.couldUse(sketch, hand.seat, hand.verb, cards[key]) : isDue;
    return hand.cards.filter(couldUse).map((key) => ({ seat: hand.seat, verb: hand.verb, on: [key] }));
  });
  const alone = setting.verbs.filter(
    ({ params, adjusts }) => !adjusts && String(params.map(({ slot }) => slot)) === "OWN_IN_PLAY",
  );
  const ofPieces = table[seat].play
    .filter(({ resting }) => !resting)
    .flatMap(({ id }) => [
      ...alone.map(({ name }) => own(name, id)),
      ...recording.attacks.flatMap((verb) =>
        [...enemies.map((enemy) => enemy.id), ...paramsOf(verb)[1].words].map((at) => own(verb, id, at)),
      ),
    ]);
  const bare = (recording.bare?.(sketch) ?? []).filter((verb) => !spent.has(verb));
  const leaders = SEATS.filter((each) => table[each].leader).map((each) => ({
    seat: each,
    verb: setting.leader,
    on: [],
  }));
  const due = ["end", table.turn ? [] : "start", table.fight ? "resolve" : [], bare].flat();
  return [...fromHands, ...ofPieces, ...leaders, ...due.map((verb) => own(verb))];
}

/** @type {(sketch: Sketch, gone: Piece[]) => Record<number, string>} */
function labelsOf({ table, cards }, gone) {
  const entries = SEATS.flatMap((seat) =>
    table[seat].play.map((piece, _, play) => {
      const copies = play.filter((each) => each.card === piece.card && (each === piece || !gone.includes(each)));
      return [piece.id, bareLabel(cards[piece.card]) + (copies.length > 1 ? `#${copies.indexOf(piece) + 1}` : "")];
    }),
  );
  return Object.fromEntries(entries);
}

/**
 * Gives the next open question. It drops those that nothing could answer, and those that the scorer has closed.
 * @type {(sketch: Sketch, hands: HandOfferJson[], closed: Set<string | undefined>) => OpenQuestion | undefined}
 */
function nextQuestion(sketch, hands, closed) {
  const isOpen = (/** @type {OpenQuestion} */ question) =>
    !closed.has(question.id) && answersTo(sketch, question, hands).length > 0;
  while (sketch.questions.length && !isOpen(sketch.questions[0])) sketch.questions.shift();
  return sketch.questions[0];
}

/**
 * Gives the recorder's state and cards as they probably are after the waiting items.
 * @param {{desk: RecorderStateJson, cards: Record<string, OwnCard>}} stored What the server last sent.
 * @param {OutboxItem[]} items
 * @param {Set<string | undefined>} closed The ids of questions that did not arise.
 */
export function sketched(stored, items, closed) {
  const [{ desk: state }, { taps, goesBack }] = [stored, standing(items)];
  if (!taps.length && !goesBack) return stored;
  const isReported = state.outcome && !state.last?.caption.includes(state.outcome); // Such a result is no step.
  const start = goesBack && !isReported ? state.before : state.board;
  const sketch = new Sketch(recording, { ...setting, goals: state.goals }, start, stored.cards);
  const { table, cards } = sketch;
  const header = { ...state.header };
  table.question = null;
  if (!table.turn) table.active = state.first ?? "A";
  if (!goesBack) resume(sketch, state);
  const nameQuestions = (/** @type {string} */ cause) => {
    for (const [at, question] of sketch.questions.entries()) question.id ??= `${cause} ${at}`;
  };
  nameQuestions(`before ${items[0].key}`);
  let before = table;
  for (const { key, move, gives, defines, body } of taps) {
    before = structuredClone(table);
    if (defines) cards[defines.key] = defines;
    for (const change of body.changes ?? []) amend(sketch, header, change.amend ?? "");
    if (!move) continue;
    nextQuestion(sketch, handsOf(sketch, state.hands), closed);
    sketch.draw(upToDate(move, cards), gives);
    nameQuestions(key);
    if (sketch.cause && isAdjustment(move.verb)) sketch.cause = { ...sketch.cause, due: false };
  }
  const hands = handsOf(sketch, state.hands);
  const labels = { labels: labelsOf(sketch, []), labelsAfterFight: labelsOf(sketch, sketch.beaten) };
  const question = nextQuestion(sketch, hands, closed);
  const answers = question
    ? answersTo(sketch, question, hands).map((value) => ({ seat: question.seat, verb: "choose", on: [value] }))
    : [];
  const text = question && (question.text ?? (question.card ? t("may-ask", cards[question.card]) : t("turned-over")));
  const changes = {
    board: table,
    before,
    header,
    ...labels,
    hands,
    first: header.first || null,
    acting: table.active,
    outcome: taps.some(endsMatch) ? t("ended-unchecked") : goesBack ? null : state.outcome,
    cause: sketch.cause,
    finishing: null,
    afterEnd: [],
    questions: question ? [{ seat: question.seat, text, guess: question.id }] : [],
    offers: [...answers, ...likelyMoves(sketch, hands)].map((move) => ({ ...move, line: lineOf(move, cards, labels) })),
  };
  return { desk: { ...state, ...changes }, cards };
}
