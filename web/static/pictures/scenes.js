// The tables that go into a picture or an animation of a match: what anyone may see, and the hands that its maker adds.

/** @import { MistakeJson, PublicReplayJson, ReplayDataJson } from "#server" */
/** @import { Seat, State } from "../board/state.js" */
/** @import { Beside } from "../showing/screen.js" */
import { SEATS } from "../board/state.js";
import { handAt, withHands } from "../showing/hands.js";
import { t } from "../words.js";

/** @typedef {State & Beside} Scene */

export class Scenes {
  /** The seats whose hands are laid out. @type {Seat[]} */
  shownHands = [];
  #replay;
  #near;
  #own;

  /**
   * @param {PublicReplayJson} replay
   * @param {Seat} near
   * @param {ReplayDataJson} [own] The maker's view, from which only their own seat's hand is taken.
   */
  constructor(replay, near, own) {
    this.#replay = replay;
    this.#near = near;
    this.#own = own;
  }

  /** @type {(seat: Seat, step: number) => string[]} */
  #handOf(seat, step) {
    const view = this.#own?.ownSeat === seat ? this.#own : this.#replay;
    return handAt(view, seat, Math.max(view.anchors.lastIndexOf(this.#replay.anchors[step]), 0));
  }

  /** The seats that have a hand which the maker may show. @param {number} step */
  showableHands(step) {
    return SEATS.filter((seat) => this.#handOf(seat, step).length > 0);
  }

  /** @type {(step: number) => Scene} */
  at(step) {
    const { boards, steps, cards } = this.#replay;
    const told = steps[step - 1];
    return {
      ...this.#replay,
      cards: { ...this.#own?.cards, ...cards },
      table: withHands(boards[step], this.shownHands, (seat) => this.#handOf(seat, step)),
      before: boards[step - 1],
      near: this.#near,
      caption: told ? (told.veiled?.caption ?? told.caption) : t("dealt"),
    };
  }

  /** The turn that is on the board at a step, from its start. Filling in a hand is no move. @type {(step: number) => Scene[]} */
  ofTurn(step) {
    const { steps, boards, anchors } = this.#replay;
    const turn = Math.max(boards[step].turn, 1);
    const moves = steps.filter((each) => each.turn === turn && anchors[each.step] !== anchors[each.step - 1]);
    const numbers = moves.length ? [moves[0].step - 1, ...moves.map((each) => each.step)] : [];
    return numbers.map((each) => ({ ...this.at(each), isLast: anchors[each] === anchors.at(-1) }));
  }
}

/** @type {(replay: PublicReplayJson, mistake: MistakeJson) => Scene[]} */
export function betterLine(replay, { line, seat, title }) {
  const stops = [{ board: line.start, caption: title, redacted: null }, ...line.scenes];
  return stops.map(({ board, caption, redacted }, at) => ({
    ...replay,
    cards: { ...replay.cards, ...line.cards },
    table: withHands(board, [], () => []),
    before: stops[at - 1]?.board,
    near: seat,
    label: t("picture.better", { player: replay.players[seat] }),
    caption: redacted ?? caption,
  }));
}
