// The one board of the recorder, the replay and the offline file. It holds a state, and shows each change.

/** @import { Part } from "./elements.js" */
/** @import { DrawEnding } from "./ending.js" */
/** @import { Seat, State } from "./state.js" */
import { h } from "../dom.js";
import { t } from "../words.js";
import { arrange, Elements } from "./elements.js";
import { plaqueOf } from "./ending.js";
import { Half } from "./half.js";
import { journeysBetween } from "./journeys.js";
import { Motion } from "./motion.js";
import { otherSeat, SEATS } from "./state.js";

/**
 * @typedef {object} Layout What games/GAME.js exports for a board.
 * @property {(half: Half) => Part[]} drawHalf Its parts, from the player's edge of the table inwards.
 * @property {boolean} [turnsOver] Whether the deck's top card is often turned onto the pile.
 * @property {Record<string, DrawEnding>} [endings] By a result's reason.
 */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

class Board {
  #element;
  #layout;
  #motion;
  #elements = new Elements();
  /** @type {State | null} */
  #state = null;

  /**
   * @param {HTMLElement} element
   * @param {Layout} layout
   * @param {boolean} isStill Whether it is a picture, whose cards never travel.
   */
  constructor(element, layout, isStill) {
    this.#element = element;
    this.#layout = layout;
    this.#motion = isStill ? null : new Motion(element);
  }

  /** @param {State} state */
  set(state) {
    const earlier = this.#state;
    this.#state = state;
    const hasChanged = earlier && JSON.stringify(earlier.table) !== JSON.stringify(state.table);
    if (!hasChanged || !this.#motion || stillness.matches || document.hidden) return this.#draw(state);
    const journeys = journeysBetween(earlier.table, state.table, Boolean(this.#layout.turnsOver));
    this.#motion.show(earlier, state, journeys, () => this.#draw(state));
  }

  /** @param {State} state */
  #draw(state) {
    this.#elements.begin();
    const [far, near] = [otherSeat(state.near), state.near].map((seat) => this.#half(state, seat));
    const ghosts = this.#element.querySelectorAll(".ghost");
    arrange(this.#element, [far, this.#middle(state), near, this.#ending(state), ...ghosts]);
  }

  /** The plaque over the last table. A tap puts it away. @param {State} state */
  #ending(state) {
    if (!state.isLast || !state.ending) return null;
    const { onward, outcome, table } = state;
    const putAway = (/** @type {Event} */ { currentTarget }) =>
      /** @type {Element} */ (currentTarget).toggleAttribute("hidden", true);
    return this.#elements.get("ending", [outcome, Boolean(onward)], () =>
      h(
        ".ending",
        { onclick: putAway },
        plaqueOf(state, table.turn, this.#layout),
        onward && h("button.primary", { onclick: onward.onTap }, onward.label),
      ),
    );
  }

  /** @type {(state: State, seat: Seat) => HTMLElement} */
  #half(state, seat) {
    const element = this.#elements.get(seat, null, () => h("div", { "data-seat": seat }));
    element.className = `side ${seat === state.near ? "near" : "far"}${seat === state.acting ? " acting" : ""}`;
    arrange(element, this.#layout.drawHalf(new Half(state, seat, this.#elements)));
    return element;
  }

  /** @param {State} state */
  #middle({ table, cards }) {
    const [attack, defence] = table.fight?.sums ?? [];
    const faceUp = SEATS.flatMap((seat) => [...table[seat].pile, ...table[seat].play.map(({ card }) => card)]);
    const isInvented = faceUp.some((key) => key && cards[key].invented);
    return this.#elements.get("middle", [attack, defence, isInvented], () =>
      h(
        ".middle",
        isInvented && h("p.invented", t("invented-cards")),
        Boolean(defence) && h("p.sums", t("sums", { attack, defence })),
      ),
    );
  }
}

/** @type {(game: string) => Promise<Layout>} */
export const layoutOf = (game) => import(`../games/${game}.js`);

/** @type {(element: HTMLElement, game: string, options?: {isStill?: boolean}) => Promise<Board>} */
export async function boardIn(element, game, { isStill = false } = {}) {
  element.classList.add("board", game);
  return new Board(element, await layoutOf(game), isStill);
}
