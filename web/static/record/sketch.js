// The table as it probably is, while no server can say. It moves cards and counts, and judges nothing.
//
// It runs no card's effect. Where one could have changed a fight, both fighters stay, so that
// whichever is really there can still be tapped.

/** @import { CardJson, CauseJson, HeadingJson, OfferJson, ScriptQuestionJson, VocabularyJson } from "#server" */
/** @import { Piece, Seat, Table } from "../board/state.js" */
import { otherSeat, SEATS } from "../board/state.js";

/**
 * @typedef {OfferJson["on"][number]} Value A piece's id, a card's key, a word, or null for an unseen card.
 * @typedef {Pick<OfferJson, "seat" | "verb" | "on">} Move
 * @typedef {ScriptQuestionJson & {seat: Seat, card?: string | null, text?: string, id?: string}} OpenQuestion
 * @typedef {CardJson & Required<Pick<CardJson, "label" | "script" | "written">>} OwnCard
 * @typedef {(sketch: Sketch, seat: Seat, ...on: any[]) => void} VerbHandler
 *
 * @typedef {object} Recording What games/GAME.js exports for the recorder.
 * @property {string[][]} onCard The verbs that are buttons under each card, each with any word that it takes.
 * @property {string[]} attacks The first is what a tap on an enemy card means.
 * @property {number} copies How many of one card a deck may hold.
 * @property {boolean} [meetsCards] Whether new cards come up so often that the tray has a button for one.
 * @property {Record<string, VerbHandler>} handlers What each of the game's own verbs does to a sketch.
 * @property {(sketch: Sketch) => string[]} [bare] The verbs that take no card, and could come next.
 * @property {(sketch: Sketch, seat: Seat, verb: string, card: OwnCard) => boolean} [couldUse] From the hand.
 * @property {(sketch: Sketch, seat: Seat) => void} [beginTurn]
 * @property {(sketch: Sketch, seat: Seat, card: string | null) => void} [turnOver] For an attack on a player.
 *
 * @typedef {Pick<VocabularyJson, "zones" | "strength"> & Pick<HeadingJson, "goals">} GameSpec
 */

export class Sketch {
  /** The verbs whose time in this turn has passed. @type {Set<string>} */
  spent = new Set();
  /** @type {OpenQuestion[]} */
  questions = [];
  /** @type {OpenQuestion[]} */
  #questionsAtTurnEnd = [];
  /** The card whose text the next adjustments are put down to. @type {CauseJson | null} */
  cause = null;
  #isInDoubt = false;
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
    this.cards = { ...cards };
  }

  get pieces() {
    return SEATS.flatMap((seat) => this.table[seat].play);
  }

  /** @type {(id: number) => Piece} */
  piece(id) {
    return this.pieces.filter((piece) => piece.id === id)[0];
  }

  /** @type {(id: number) => Seat} */
  owner(id) {
    return this.table.A.play.includes(this.piece(id)) ? "A" : "B";
  }

  /**
   * Applies a move. A move that names what is no longer there leaves the sketch as it is.
   * @param {Move} move
   * @param {number} newId For a piece that it brings in.
   */
  draw({ seat, verb, on }, newId) {
    this.#newId = newId;
    if (on.some((value) => typeof value === "number" && !this.piece(value))) return;
    (this.recording.handlers[verb] ?? SHARED_HANDLERS[verb])?.(this, seat, ...on);
  }

  begin() {
    if (!this.table.turn) this.#open(this.table.active);
  }

  /** @param {Seat} seat */
  #open(seat) {
    Object.assign(this.table, { turn: this.table.turn + 1, active: seat });
    for (const piece of this.table[seat].play) Object.assign(piece, { resting: false, acted: false });
    this.spent.clear();
    this.recording.beginTurn?.(this, seat);
  }

  endTurn() {
    const { active } = this.table;
    for (const { card } of this.table[active].play) this.queueQuestions(active, card, "on_turn_end");
    this.questions.push(...this.#questionsAtTurnEnd.splice(0));
    for (const piece of this.pieces) piece.stats = { ...this.cards[piece.card].stats };
    this.#open(otherSeat(active));
  }

  /** Ends any open fight or question, since play has gone on. @param {string[]} spent Verbs now past for this turn. */
  goOn(spent) {
    this.begin();
    this.resolve();
    [this.questions, this.cause, this.#isInDoubt] = [[], null, false];
    for (const verb of spent) this.spent.add(verb);
  }

  /** @type {(id: number, spent: string[], ...triggers: string[]) => Piece} */
  act(id, spent, ...triggers) {
    const [piece, seat] = [this.piece(id), this.owner(id)];
    this.goOn(spent);
    this.queueQuestions(seat, piece.card, ...triggers);
    return Object.assign(piece, { resting: true, acted: true });
  }

  /**
   * Queues the questions that a card's script would ask on these triggers.
   * @type {(seat: Seat, key: string | null, ...triggers: string[]) => void}
   */
  queueQuestions(seat, key, ...triggers) {
    const card = key ? this.cards[key] : null;
    const raised = triggers
      .flatMap((trigger) => card?.scriptQuestions?.[trigger] ?? [])
      .map((each) => ({ ...each, seat, card: key }));
    this.questions.push(...raised.filter(({ later }) => !later));
    this.#questionsAtTurnEnd.push(...raised.filter(({ later }) => later));
    this.#isInDoubt ||= triggers.some((trigger) => card?.written[trigger]);
  }

  /** @type {(seat: Seat, card: string) => void} */
  useText(seat, card) {
    this.cause = card in this.cards ? { seat, card, due: !this.cards[card].script } : null;
  }

  /** @type {(attacker: Piece, target: number | string) => void} */
  attack(attacker, target) {
    const [seat, defender] = [this.table.active, typeof target === "number" ? this.piece(target) : null];
    const enemy = otherSeat(seat);
    this.table.fight = { seat, attacker: attacker.id, defender: defender?.id ?? null, sums: [] };
    for (const { card } of this.table[enemy].play) this.queueQuestions(enemy, card, "on_attacked");
    if (defender) return this.queueQuestions(enemy, defender.card, "on_battle");
    const turningOver = { words: [], after: {}, zone: "deck", side: "own", to: this.spec.zones.pile, later: false };
    if (this.table[enemy].deck) this.questions.push({ ...turningOver, seat: enemy });
  }

  get #fighters() {
    const { fight } = this.table;
    return this.pieces.filter(({ id }) => id === fight?.attacker || id === fight?.defender);
  }

  /** The cards that the open fight is sure to take. */
  get beaten() {
    const strengths = this.#fighters.map(({ stats }) => stats[this.spec.strength]);
    if (strengths.length < 2 || this.#isInDoubt) return [];
    return this.#fighters.filter((_, at) => strengths[at] === Math.min(...strengths));
  }

  resolve() {
    const { play, pile } = this.spec.zones;
    for (const piece of this.#fighters) piece.unchecked ||= this.#isInDoubt;
    for (const { id } of this.beaten) this.shift(this.owner(id), id, play, pile);
    this.table.fight = null;
  }

  /** @param {Value} value */
  answer(value) {
    const question = this.questions.shift();
    if (!question) return;
    const { seat, zone, to, side } = question;
    const { turnOver } = this.recording;
    if (typeof value === "number") {
      if (to) this.shift(this.owner(value), value, zone, to);
      else this.piece(value).unchecked = true;
    } else if (value && question.words.includes(value)) {
      const following = (question.after[value] ?? []).filter(({ later }) => !later);
      this.questions.unshift(...following.map((next) => ({ ...next, seat, card: question.card })));
    } else if (turnOver && zone === "deck" && to === this.spec.zones.pile) {
      this.table.fight = null;
      turnOver(this, seat, value);
    } else if (to) {
      this.shift(side === "enemy" ? otherSeat(seat) : seat, value, zone, to);
    }
  }

  /** @type {(seat: Seat, gauge: string, by: number) => void} */
  advance(seat, gauge, by) {
    const { gauges } = this.table[seat];
    gauges[gauge] = Math.max(0, Math.min(gauges[gauge] + by, this.spec.goals[gauge] ?? Infinity));
  }

  /** @type {(seat: Seat, what: Value, from: string, to: string, resting?: boolean) => void} */
  shift(seat, what, from, to, resting = false) {
    const [side, { play, pile }] = [this.table[seat], this.spec.zones];
    const card = typeof what === "number" ? this.piece(what).card : what && what in this.cards ? what : null;
    if (from === "hand" || from === "deck") side[from] = Math.max(0, side[from] - 1);
    if (from === "hand" && card) side.known = withoutOne(side.known, card);
    if (from === pile) side.pile = withoutOne(side.pile, card);
    side.play = side.play.filter(({ id }) => id !== what);
    if (to === "hand" || to === "deck") side[to] += 1;
    if (to === pile) side.pile.push(card);
    if (to !== play || !card) return;
    side.play.push({
      id: this.#newId,
      card,
      resting,
      acted: false,
      stats: { ...this.cards[card].stats },
      unchecked: true,
    });
  }
}

/** @type {<T>(list: T[], one: T) => T[]} */
const withoutOne = (list, one) => list.filter((_, at) => at !== list.indexOf(one));

/** @type {Record<string, VerbHandler>} */
const SHARED_HANDLERS = {
  start: (sketch) => sketch.begin(),
  end(sketch) {
    sketch.goOn([]);
    sketch.endTurn();
  },
  resolve: (sketch) => sketch.resolve(),
  choose: (sketch, _, value) => sketch.answer(value),
  skip: (sketch) => sketch.questions.shift(),
  ability: (sketch, seat, card) => sketch.useText(seat, card),
  move: (sketch, seat, what, from, to) => sketch.shift(seat, what, from, to),
  rest: (sketch, _, id) => Object.assign(sketch.piece(id), { resting: true }),
  ready: (sketch, _, id) => Object.assign(sketch.piece(id), { resting: false }),
  boost(sketch, _, id, by) {
    sketch.piece(id).stats[sketch.spec.strength] += Number(by);
  },
  set: (sketch, seat, gauge, value) => Object.assign(sketch.table[seat].gauges, { [gauge]: Number(value) }),
};
