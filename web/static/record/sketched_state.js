// A desk like the server's, made from the last one that it sent and the taps that it has not seen.

/** @import { HandOfferJson, RecorderStateJson } from "#server" */
/** @import { Piece, Seat } from "../board/state.js" */
/** @import { Asked, Move, OwnCard, Value } from "./sketch.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { unquoted } from "../seating.js";
import { t } from "../words.js";
import { bareLabel, lineOf } from "./notation.js";
import { isAdjustment, paramsOf, recording, setting } from "./setting.js";
import { Sketch } from "./sketch.js";

/**
 * @typedef {object} Item Of the outbox.
 * @property {string} key
 * @property {string} route
 * @property {{joined?: boolean, changes?: {amend?: string}[]}} body
 * @property {string} [line]
 * @property {Move} [move]
 * @property {number} gives The id of a piece that it brings in.
 * @property {OwnCard} [defines]
 */

const HAND_VERBS = setting.verbs.filter(({ params }) => params[0]?.slot === "IN_HAND").map(({ name }) => name);

const endsMatch = (/** @type {Item} */ { line = "" }) => /^([AB] (concede|stalemate)$|result:)/.test(line);

/** The items that no waiting undo takes back, and whether one reaches a stored step. @param {Item[]} items */
export function standing(items) {
  /** @type {(Item[] | null)[]} */
  const undone = [];
  /** @type {Item[][]} */
  const taps = [];
  for (const item of items) {
    if (item.route === "undo") undone.push(taps.pop() ?? null);
    else if (item.route === "redo") taps.push(...undone.splice(-1).filter((tap) => tap !== null));
    else taps.push([...((item.body.joined && taps.pop()) || []), item]);
  }
  return { taps: taps.flat(), goesBack: undone.includes(null) };
}

/**
 * A sketch knows the table of one stored step ago, and so can show no other stored change undone.
 * @type {(desk: RecorderStateJson, items: Item[]) => boolean}
 */
export function canSketchUndo({ undo, undoesLine }, items) {
  const { taps, goesBack } = standing(items);
  return taps.length > 0 || (!goesBack && (undoesLine || !undo));
}

/** @type {(kind: string, name: string) => string} */
export const keyUntilStored = (kind, name) => `new ${kind} ${name}`;

/** A card that was met with no server may have been stored since. @type {(move: Move, cards: Sketch["cards"]) => Move} */
function upToDate(move, cards) {
  const keys = new Map(Object.values(cards).map(({ key, kind, name }) => [keyUntilStored(kind, name), key]));
  return { ...move, on: move.on.map((value) => keys.get(String(value)) ?? value) };
}

/** Takes up what the server had said was open or spent. @type {(sketch: Sketch, desk: RecorderStateJson) => void} */
function resume(sketch, { board, questions, offers, acting, last, cause }) {
  const open = questions.find(({ forced }) => !forced);
  sketch.cause = cause;
  if (board.question && last?.line.endsWith(" end")) sketch.endTurn();
  sketch.asked = open?.asks?.map((ask) => ({ ...ask, seat: open.seat, text: open.text })) ?? [];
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

/** @type {(sketch: Sketch, ask: Asked, hands: HandOfferJson[]) => Value[]} */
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
 * Passes over the questions that nothing could answer, and those that the scorer has closed.
 * @type {(sketch: Sketch, hands: HandOfferJson[], closed: Set<string | undefined>) => Asked | undefined}
 */
function nextAsked(sketch, hands, closed) {
  const isOpen = (/** @type {Asked} */ ask) => !closed.has(ask.id) && answersTo(sketch, ask, hands).length > 0;
  while (sketch.asked.length && !isOpen(sketch.asked[0])) sketch.asked.shift();
  return sketch.asked[0];
}

/**
 * @param {{desk: RecorderStateJson, cards: Record<string, OwnCard>}} stored
 * @param {Item[]} items
 * @param {Set<string | undefined>} closed The ids of questions that did not arise.
 */
export function sketched(stored, items, closed) {
  const [{ desk }, { taps, goesBack }] = [stored, standing(items)];
  if (!taps.length && !goesBack) return stored;
  const isReported = desk.outcome && !desk.last?.caption.includes(desk.outcome); // Such a result is no step.
  const start = goesBack && !isReported ? desk.before : desk.board;
  const sketch = new Sketch(recording, { ...setting, goals: desk.goals }, start, stored.cards);
  const { table, cards } = sketch;
  const header = { ...desk.header };
  table.question = null;
  if (!table.turn) table.active = desk.first ?? "A";
  if (!goesBack) resume(sketch, desk);
  const nameQuestions = (/** @type {string} */ cause) => {
    for (const [at, ask] of sketch.asked.entries()) ask.id ??= `${cause} ${at}`;
  };
  nameQuestions(`before ${items[0].key}`);
  let before = table;
  for (const { key, move, gives, defines, body } of taps) {
    before = structuredClone(table);
    if (defines) cards[defines.key] = defines;
    for (const change of body.changes ?? []) amend(sketch, header, change.amend ?? "");
    if (!move) continue;
    nextAsked(sketch, handsOf(sketch, desk.hands), closed);
    sketch.draw(upToDate(move, cards), gives);
    nameQuestions(key);
    if (sketch.cause && isAdjustment(move.verb)) sketch.cause = { ...sketch.cause, due: false };
  }
  const hands = handsOf(sketch, desk.hands);
  const labels = { labels: labelsOf(sketch, []), labelsAfterFight: labelsOf(sketch, sketch.beaten) };
  const ask = nextAsked(sketch, hands, closed);
  const answers = ask
    ? answersTo(sketch, ask, hands).map((value) => ({ seat: ask.seat, verb: "choose", on: [value] }))
    : [];
  const text = ask && (ask.text ?? (ask.card ? t("may-ask", cards[ask.card]) : t("turned-over")));
  const changes = {
    board: table,
    before,
    header,
    ...labels,
    hands,
    first: header.first || null,
    acting: table.active,
    outcome: taps.some(endsMatch) ? t("ended-unchecked") : goesBack ? null : desk.outcome,
    cause: sketch.cause,
    finishing: null,
    afterEnd: [],
    questions: ask ? [{ seat: ask.seat, text, guess: ask.id }] : [],
    offers: [...answers, ...likelyMoves(sketch, hands)].map((move) => ({ ...move, line: lineOf(move, cards, labels) })),
  };
  return { desk: { ...desk, ...changes }, cards };
}
