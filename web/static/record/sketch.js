// The table while no server can say. It moves cards and counts, judges nothing, and runs no card's effect.
//
// Each figure is the reducer's, or is marked as not yet known. A piece that may have left stays, so
// that it can still be tapped.

/** @import { CardJson, CauseJson, HeadingJson, OfferJson, UnderWayJson, VocabularyJson } from "#server" */
/** @import { Piece, Seat, Table } from "../board/state.js" */
/** @import { Source, Step, Task } from "./pending.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { isKnown } from "../board/unknown.js";
import { doubt, doubtPiece, keepAgreed, refresh, trust } from "./doubt.js";
import { ANYTHING, answer, headOf, isWaiting, passOver, raised, raiseNext, runToQuestion, seek } from "./pending.js";

/**
 * @typedef {OfferJson["on"][number]} Value A piece's id, a card's key, a word, or null for an unseen card.
 * @typedef {Pick<OfferJson, "seat" | "verb" | "on">} Move
 * @typedef {CardJson & Required<Pick<CardJson, "label" | "script" | "written">>} OwnCard
 * @typedef {(sketch: Sketch, seat: Seat, ...on: any[]) => void} VerbHandler
 *
 * @typedef {object} Recording What games/GAME.js exports for the recorder.
 * @property {string[][]} onCard The verbs that are buttons under each card, each with any word that it takes.
 * @property {string[]} attacks The first is what a tap on an enemy card means.
 * @property {number} copies How many of one card a deck may hold.
 * @property {boolean} [meetsCards] Whether new cards come up so often that the tray has a button for one.
 * @property {string} [scoreDeck] What the game calls the deck, if its size is the score.
 * @property {Record<string, VerbHandler>} handlers What each of the game's own verbs does to a sketch.
 *   After a verb that has none, nothing is known.
 * @property {(sketch: Sketch, seat: Seat) => void} [beginTurn] Without it, nothing is known after a turn's end.
 * @property {(sketch: Sketch) => string[]} [bare] The verbs that take no card, and could come next.
 * @property {(sketch: Sketch, seat: Seat, verb: string, card: OwnCard) => boolean} [couldUse] From the hand.
 * @property {string} [onDefeat] The trigger of a card that loses a fight.
 * @property {boolean} [arrivesResting]
 * @property {(sketch: Sketch, seat: Seat) => void} [recount] Sets the gauges that follow from other figures.
 * @property {(sketch: Sketch, seat: Seat, isSure: boolean) => void} [hit] An attack has reached this player.
 * @property {Record<string, VerbHandler>} [answers] What follows when one of the game's own effects has moved a card.
 *
 * @typedef {Pick<VocabularyJson, "zones" | "strength"> & Pick<HeadingJson, "goals"> & {options: string[]}} GameSpec
 */

export class Sketch {
  /** The verbs whose time in this turn has passed. @type {Set<string>} */
  spent = new Set();
  /** @type {(Task | Step)[]} */
  queue = [];
  /** What waits for the turn's end. @type {Task[]} */
  booked = [];
  /** Each seat's counts for this turn, as the reducer has them. NaN is not known, and so is all of null. @type {UnderWayJson["tally"] | null} */
  tally = { A: {}, B: {} };
  /** The pieces whose numbers may change back when a fight is over. @type {number[]} */
  fleeting = [];
  /** Whether an answer may have been for a later question, so that the reducer has got further. */
  mayLag = false;
  /** The table as it stood whenever the last move may have ended the match. @type {Table[]} */
  endings = [];
  /** The card whose text the next adjustments are put down to. @type {CauseJson | null} */
  cause = null;
  #newId = 0;

  /**
   * @param {Recording} recording
   * @param {GameSpec} spec
   * @param {Table} table
   * @param {Record<string, OwnCard>} cards
   */
  constructor(recording, spec, table, cards) {
    this.recording = recording;
    this.spec = spec;
    this.table = structuredClone(table);
    this.cards = cards;
  }

  copy() {
    const { recording, spec, table, cards, queue, booked, spent, tally, fleeting, mayLag } = this;
    const own = { queue: [...queue], booked: [...booked], ...structuredClone({ spent, tally, fleeting, mayLag }) };
    return Object.assign(new Sketch(recording, spec, table, cards), own);
  }

  /** Takes over what was under way when the server was last heard. @type {(underWay: UnderWayJson, question?: string) => void} */
  resume({ queue, booked, tally, fleeting }, question) {
    const taskOf = (/** @type {UnderWayJson["queue"][number]} */ task) =>
      /** @type {Task} */ ({ ...task, isSure: !task.mayNotRun });
    this.queue = queue.map(taskOf).map((task, at) => {
      if (!at) return { ...task, text: question };
      if (task.name === "next turn") return nextTurn;
      return task.name === "turn-end trigger" ? atTurnEnd(task) : task;
    });
    Object.assign(this, { booked: booked.map(taskOf), ...structuredClone({ tally, fleeting }) });
  }

  get pieces() {
    return SEATS.flatMap((seat) => this.table[seat].play);
  }

  /** @type {(id: number | null) => Piece} */
  piece(id) {
    return this.pieces.filter((piece) => piece.id === id)[0];
  }

  /** @type {(id: number) => Seat} */
  owner(id) {
    return this.table.A.play.includes(this.piece(id)) ? "A" : "B";
  }

  /** @type {(seat: Seat, name: string) => number} */
  tallied(seat, name) {
    return this.tally ? (this.tally[seat][name] ?? 0) : Number.NaN;
  }

  /** @type {(seat: Seat, name: string, by: number) => void} */
  count(seat, name, by) {
    if (this.tally) this.tally[seat][name] = this.tallied(seat, name) + by;
  }

  /**
   * Applies a move, whose cards must be known to the sketch.
   * @param {Move} move
   * @param {number} newId For a piece that it brings in.
   * @param {boolean} adjusts
   */
  draw({ seat, verb, on }, newId, adjusts) {
    [this.#newId, this.endings] = [newId, []];
    const named = on.filter((value) => typeof value === "number");
    if (named.length && !adjusts && verb !== "choose") this.goOn(seat);
    if (named.some((id) => !this.piece(id))) return this.loseTrack();
    // A card that cannot be moved so just now makes the server supply the steps that are due first.
    const mayNotFitYet = verb === "move" && (on[1] === this.spec.zones.pile || on[2] === this.spec.zones.play);
    this.mayLag ||= mayNotFitYet && Boolean(this.table.fight || this.queue.length);
    if (adjusts && !isWaiting(this)) {
      // The reducer may be past what waits here, so the adjustment may come before it or after it.
      this.table = this.shown();
      this.queue.push((sketch) => sketch.#doubtAdjusted(seat, [...named, newId], String(on[0])));
    }
    const mistakable = named.flatMap((id) => this.#mistakableFor(id));
    for (const id of named) trust(this.piece(id), "play");
    mistakable.forEach(doubtPiece);
    const handler = this.recording.handlers[verb] ?? SHARED_HANDLERS[verb];
    if (handler) handler(this, seat, ...on);
    else this.loseTrack();
    mistakable.forEach(doubtPiece);
    runToQuestion(this);
  }

  /** Something has been entered that may have done anything. */
  loseTrack() {
    this.queue.push(...raised([ANYTHING], this.sourceOf(this.table.active, null)));
    this.mayLag = true;
  }

  /** A line names a copy by its place. If an older copy may have left, the line may mean any of them. @param {number} id */
  #mistakableFor(id) {
    const piece = this.piece(id);
    const copies = this.table[this.owner(id)].play.filter(({ card }) => card === piece.card);
    const isExact = copies.slice(0, copies.indexOf(piece) + 1).every((copy) => isKnown(copy, "play"));
    return isExact || copies.length === 1 ? [] : copies;
  }

  /** @type {(seat: Seat, ids: number[], gauge: string) => void} */
  #doubtAdjusted(seat, ids, gauge) {
    for (const piece of this.pieces) if (ids.includes(piece.id)) doubt(piece, "resting", ...Object.keys(piece.stats));
    if (gauge in this.table[seat].gauges) doubt(this.table[seat], gauge);
  }

  /** The table to draw. Whatever the reducer may have gone on to change by now is not known. @returns {Table} */
  shown() {
    const [table, ahead] = [structuredClone(this.table), this.copy()];
    while (!isWaiting(ahead)) {
      if (headOf(ahead)) passOver(ahead, false);
      else ahead.resolve();
      keepAgreed(table, ahead.table);
    }
    for (const other of [...this.endings, ...ahead.endings]) keepAgreed(table, other);
    return table;
  }

  /** @type {(seat: Seat, card: string | null, piece?: number | null) => Source} */
  sourceOf(seat, card, piece = null) {
    return { seat, card, piece, isSure: true };
  }

  /** @type {(source: Source, ...triggers: string[]) => Task[]} */
  tasksOf(source, ...triggers) {
    return triggers.flatMap((trigger) => raised(this.cards[source.card ?? ""]?.outlines?.[trigger], source));
  }

  /** Queues the effects that a card's script has on these triggers. @type {(source: Source, ...triggers: string[]) => void} */
  raise(source, ...triggers) {
    this.queue.push(...this.tasksOf(source, ...triggers));
  }

  /** @type {(seat: Seat, card: string) => void} */
  useText(seat, card) {
    this.cause =
      card in this.cards ? { seat, card, due: !this.cards[card].script && !this.cards[card].written.no_effect } : null;
  }

  /** Closes every question, and starts the match if need be. An open fight stays open. */
  closeQuestions() {
    if (!this.table.turn) this.openTurn(this.table.active);
    runToQuestion(this);
    while (headOf(this)) passOver(this, true);
    [this.cause, this.endings] = [null, []];
  }

  /**
   * Ends any question or fight, since a seat has gone on with its turn.
   * @param {Seat} seat
   * @param {string[]} spent Verbs now past for this turn.
   */
  goOn(seat, spent = []) {
    this.closeQuestions();
    seek(this, () => false);
    this.mayLag = false;
    if (!isKnown(this.table, "turn")) this.table.active = seat;
    trust(this.table, "turn");
    for (const verb of spent) this.spent.add(verb);
  }

  /** @param {Seat} seat */
  openTurn(seat) {
    Object.assign(this.table, { turn: this.table.turn + 1, active: seat });
    refresh(this.table, this.cards);
    this.spent.clear();
    [this.tally, this.fleeting] = [{ A: {}, B: {} }, []];
    if (this.recording.beginTurn) this.recording.beginTurn(this, seat);
    else this.loseTrack();
  }

  /** @type {(id: number, spent: string[], ...triggers: string[]) => Piece} */
  act(id, spent, ...triggers) {
    const [piece, seat] = [this.piece(id), this.owner(id)];
    this.goOn(seat, spent);
    this.raise(this.sourceOf(seat, piece.card, id), ...triggers);
    this.turnCard(id, true);
    return Object.assign(piece, { acted: true });
  }

  /** @type {(attacker: Piece, target: number | string, ...triggers: string[]) => void} */
  attack(attacker, target, ...triggers) {
    const [seat, defender] = [this.table.active, typeof target === "number" ? this.piece(target) : null];
    this.table.fight = { seat, attacker: attacker.id, defender: defender?.id ?? null, sums: [] };
    if (defender) this.raise(this.sourceOf(otherSeat(seat), defender.card, defender.id), ...triggers);
  }

  /** The attacker, then the defender if it is a card. */
  get fighters() {
    const { attacker, defender } = this.table.fight ?? {};
    return [attacker, defender].flatMap((id) => this.pieces.filter((piece) => piece.id === id));
  }

  resolve() {
    const [{ zones, strength }, { hit, onDefeat = "" }, fighters] = [this.spec, this.recording, this.fighters];
    const isOpen = fighters.every((piece) => isKnown(piece, "play"));
    const lowest = Math.min(...fighters.map(({ stats }) => stats[strength]));
    this.table.fight = null;
    if (fighters.length === 1) hit?.(this, otherSeat(this.owner(fighters[0].id)), isOpen);
    else if (!isOpen || fighters.some((piece) => !isKnown(piece, strength)))
      for (const piece of fighters) this.mayLeave(piece, zones.pile, onDefeat);
    else
      for (const { id, card } of fighters.filter(({ stats }) => stats[strength] === lowest)) {
        const seat = this.owner(id);
        this.shift(seat, id, zones.play, zones.pile);
        raiseNext(this, this.sourceOf(seat, card), onDefeat);
      }
    runToQuestion(this);
  }

  /** @type {(piece: Piece, to: string, trigger: string, gone?: number[]) => void} */
  mayLeave(piece, to, trigger, gone = []) {
    const seat = this.owner(piece.id);
    doubt(piece, "play");
    doubt(this.table[seat], to === this.spec.zones.pile ? "pile" : to);
    raiseNext(this, { seat, card: piece.card, piece: null, isSure: false, gone: [...gone, piece.id] }, trigger);
  }

  /**
   * Doubts a figure of a side, or of its pieces.
   * @type {(seat: Seat, figure: string, pieces: Piece[] | null) => void} With no `pieces`, even those yet to come.
   */
  doubtFigure(seat, figure, pieces) {
    const [side, goals] = [this.table[seat], Object.entries(this.spec.goals)];
    if (figure === "known") side.known = [];
    else if (figure in side.gauges || ["hand", "deck", "pile", "play"].includes(figure)) doubt(side, figure);
    else {
      for (const piece of pieces ?? side.play) doubt(piece, figure);
      if (!pieces) this.count(seat, figure, Number.NaN);
    }
    const mayBeFull = goals.every(([name, goal]) => side.gauges[name] === goal || !isKnown(side, name));
    if (figure in this.spec.goals && mayBeFull) this.endings.push(structuredClone(this.table));
  }

  /** @type {(seat: Seat, name: string, value: number) => void} A value of NaN is not known. */
  setGauge(seat, name, value) {
    this.table[seat].gauges[name] = value || 0;
    (Number.isNaN(value) ? doubt : trust)(this.table[seat], name);
  }

  /** @type {(id: number, resting: boolean) => void} */
  turnCard(id, resting) {
    trust(Object.assign(this.piece(id), { resting }), "resting");
  }

  /** Brings up to date the figures that follow from others. */
  recount() {
    const isInFight = this.table.fight && this.fighters.every((piece) => isKnown(piece, "play"));
    const ended = isInFight ? [] : this.pieces.filter(({ id }) => this.fleeting.includes(id));
    for (const piece of ended) doubt(piece, ...Object.keys(piece.stats));
    for (const seat of SEATS) this.recording.recount?.(this, seat);
  }

  /**
   * Moves one card. Gives its id if it has come into play.
   * @type {(seat: Seat, what: Value, from: string, to: string) => number | null}
   */
  shift(seat, what, from, to) {
    const [side, { play, pile }] = [this.table[seat], this.spec.zones];
    const card = typeof what === "number" ? this.piece(what).card : what;
    if (from === "hand" || from === "deck") side[from] = Math.max(0, side[from] - 1);
    if (from === "hand") side.known = card ? withoutOne(side.known, card) : [];
    if (from === "hand" && side.known.length > side.hand) side.known = [];
    if (from === pile) side.pile = withoutOne(side.pile, card);
    if (this.fighters.some(({ id }) => id === what)) this.table.fight = null;
    side.play = side.play.filter(({ id }) => id !== what);
    if (to === "hand" || to === "deck") side[to] += 1;
    if (to === "hand" && card) side.known.push(card);
    if (to === pile) side.pile.push(card);
    if (to !== play || !card) return null;
    const printed = Object.entries(this.cards[card].stats); // A tally named after a number boosts the whole side.
    side.play.push({
      id: this.#newId,
      card,
      resting: Boolean(this.recording.arrivesResting),
      acted: false,
      stats: Object.fromEntries(printed.map(([name, value]) => [name, value + (this.tallied(seat, name) || 0)])),
      unknown: printed.map(([name]) => name).filter((name) => Number.isNaN(this.tallied(seat, name))),
    });
    return this.#newId;
  }
}

/** @type {<T>(list: T[], one: T) => T[]} */
const withoutOne = (list, one) => list.filter((_, at) => at !== list.indexOf(one));

/** @type {(source: Source) => Step} */
const atTurnEnd = (source) => (sketch) => {
  const piece = sketch.piece(source.piece);
  if (piece) raiseNext(sketch, { ...source, isSure: isKnown(piece, "play") }, "on_turn_end");
};

/** @type {Step} */
function nextTurn(sketch) {
  if (sketch.booked.length) sketch.queue.unshift(...sketch.booked.splice(0), nextTurn);
  else sketch.openTurn(otherSeat(sketch.table.active));
}

/** @type {Record<string, VerbHandler>} */
const SHARED_HANDLERS = {
  start: (sketch) => sketch.closeQuestions(),
  end(sketch, seat) {
    sketch.goOn(seat);
    const side = sketch.table[seat];
    sketch.queue.push(...side.play.map(({ id, card }) => atTurnEnd(sketch.sourceOf(seat, card, id))));
    const unseen = isKnown(side, "play") ? [] : Object.keys(sketch.cards);
    for (const card of unseen) sketch.raise({ seat, card, piece: null, isSure: false }, "on_turn_end");
    sketch.queue.push(nextTurn);
  },
  missed(sketch, seat) {
    if (!sketch.table.turn || seat !== sketch.table.active) sketch.closeQuestions();
    [sketch.table[seat].known, sketch.cause] = [[], null];
  },
  resolve(sketch) {
    sketch.closeQuestions();
    if (sketch.table.fight) sketch.resolve();
  },
  concede({ table }) {
    table.fight = null;
  },
  choose: answer,
  skip: answer,
  holds({ table }, seat, ...held) {
    const cards = held.flat().filter(Boolean);
    const others = table[seat].known.filter((key) => !cards.includes(key));
    const fit = isKnown(table[seat], "hand") && cards.length + others.length <= table[seat].hand;
    table[seat].known = fit ? [...others, ...cards] : cards;
  },
  move: (sketch, seat, what, from, to) => sketch.shift(seat, what, from, to),
  rest: (sketch, _, id) => sketch.turnCard(id, true),
  ready: (sketch, _, id) => sketch.turnCard(id, false),
  boost(sketch, _, id, by) {
    sketch.piece(id).stats[sketch.spec.strength] += Number(by);
    if (sketch.table.fight) sketch.fleeting.push(id);
  },
  set: (sketch, seat, gauge, value) => sketch.setGauge(seat, gauge, Number(value)),
};
