// Animates the difference between two states. The board is drawn first, so no motion delays a tap.

/** @import { Journey, Place } from "./journeys.js" */
/** @import { Seat, State } from "./state.js" */
import { cardBack, cardFace } from "./face.js";
import { otherSeat, SEATS } from "./state.js";

const TRAVEL = { duration: 340, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const STRIKE = { duration: 420, easing: "ease-in-out" };
const STAGGER_MS = 50;
const MOST_JOURNEYS = 10; // A jump across a whole match would be a swarm.
const FACE_SIZE = [56, 74];
const REACH = 0.7; // How much of the way to its target an attacker goes.

/** @type {(rect: DOMRect, to: DOMRect, share?: number) => [number, number]} */
const wayFrom = (rect, to, share = 1) => [
  share * (to.x + to.width / 2 - rect.x - rect.width / 2),
  share * (to.y + to.height / 2 - rect.y - rect.height / 2),
];

/** The keyframe that puts what lies at `rect` over `place`. @type {(rect: DOMRect, place: DOMRect) => Keyframe} */
const over = (rect, place) => ({
  translate: wayFrom(rect, place)
    .map((pixels) => `${pixels}px`)
    .join(" "),
  scale: Math.min(1, Math.max(place.width, place.height) / Math.max(rect.width, rect.height)),
});

export class Motion {
  #board;
  /** @type {Animation[]} */
  #running = [];

  /** @param {HTMLElement} board */
  constructor(board) {
    this.#board = board;
  }

  /** @type {(seat: Seat, place: Place) => Element | null} */
  #find(seat, place) {
    const within = typeof place === "number" ? `[data-piece="${place}"] > .card` : `[data-place="${place}"]`;
    return this.#board.querySelector(`.side[data-seat="${seat}"] ${within}`);
  }

  #pieces() {
    const cards = [...this.#board.querySelectorAll(".slot > .card")];
    return new Map(cards.map((card) => [card, card.getBoundingClientRect()]));
  }

  /** @type {(element: Element, keyframes: Keyframe[], timing: KeyframeAnimationOptions) => Animation} */
  #animate(element, keyframes, timing) {
    const animation = element.animate(keyframes, { fill: "backwards", ...timing });
    this.#running.push(animation);
    return animation;
  }

  /**
   * Measures, has `draw` change the board, and then moves the cards from where they were.
   * @param {State} earlier
   * @param {State} later
   * @param {Journey[]} all
   * @param {() => void} draw
   */
  show(earlier, later, all, draw) {
    for (const animation of this.#running.splice(0)) animation.finish();
    for (const ghost of this.#board.querySelectorAll(".ghost")) ghost.remove();
    const journeys = all.slice(0, MOST_JOURNEYS);
    const measure = (/** @type {"from" | "to"} */ end) =>
      journeys.map((journey) => this.#find(journey.seat, journey[end])?.getBoundingClientRect());
    const [were, starts] = [this.#pieces(), measure("from")];
    draw();
    // All is measured before anything moves, so that the browser lays the page out only once.
    const [are, ends, frame] = [this.#pieces(), measure("to"), this.#board.getBoundingClientRect()];
    this.#strike(earlier, later);
    for (const [card, rect] of are) {
      const was = were.get(card);
      const hasMoved = was && Math.hypot(...wayFrom(rect, was)) > 1;
      if (hasMoved) this.#animate(card, [{ translate: over(rect, was).translate, offset: 0 }], TRAVEL);
    }
    this.#turn(earlier, later);
    journeys.forEach((journey, at) => {
      const [start, end, delay] = [starts[at], ends[at], at * STAGGER_MS];
      const arrival = typeof journey.to === "number" && this.#find(journey.seat, journey.to);
      if (!start || !end) return;
      if (arrival) this.#animate(arrival, [{ ...over(end, start), offset: 0 }], { ...TRAVEL, delay });
      else this.#fly(journey, later.cards, [start, end, frame], delay);
    });
  }

  /**
   * A turned card is drawn with its words upright, and swings into that place.
   * @type {(earlier: State, later: State) => void}
   */
  #turn(earlier, later) {
    for (const seat of SEATS) {
      for (const { id, resting } of later.table[seat].play) {
        const hasTurned = earlier.table[seat].play.some((was) => was.id === id && was.resting !== resting);
        const card = hasTurned && this.#find(seat, id);
        if (card) this.#animate(card, [{ rotate: resting ? "-90deg" : "90deg", offset: 0 }], TRAVEL);
      }
    }
  }

  /** @type {(earlier: State, later: State) => void} */
  #strike(earlier, { table: { fight } }) {
    if (!fight || earlier.table.fight?.attacker === fight.attacker) return;
    const attacker = this.#find(fight.seat, fight.attacker);
    const target = this.#find(otherSeat(fight.seat), fight.defender ?? "deck");
    if (!attacker || !target) return;
    const [x, y] = wayFrom(attacker.getBoundingClientRect(), target.getBoundingClientRect(), REACH);
    const afterTurning = { ...STRIKE, delay: TRAVEL.duration / 2 };
    this.#animate(attacker, [{ transform: `translate(${x}px, ${y}px)`, offset: 0.45 }], afterTurning);
    const shaken = [0, 0, 0, -7, 6, -3, 0].map((degrees) => ({ transform: `rotate(${degrees}deg)` }));
    this.#animate(target, shaken, afterTurning);
  }

  /**
   * A card that ends in a heap has no element of its own there, so a stand-in makes the journey.
   * @param {Journey} journey
   * @param {State["cards"]} cards
   * @param {DOMRect[]} rects
   * @param {number} delay
   */
  #fly({ seat, card }, cards, [start, end, frame], delay) {
    const ghost = card && cards[card] ? cardFace("span", cards[card]) : cardBack();
    const [width, height] = card ? FACE_SIZE : [start.width, start.height];
    const rect = new DOMRect(start.x + (start.width - width) / 2, start.y + (start.height - height) / 2, width, height);
    const box = { left: rect.x - frame.x, top: rect.y - frame.y, width, height };
    for (const [name, pixels] of Object.entries(box)) ghost.style.setProperty(name, `${pixels}px`);
    Object.assign(ghost, { inert: true }).classList.add("ghost");
    ghost.dataset.seat = seat;
    this.#board.append(ghost);
    const keyframes = [over(rect, start), { opacity: 1, scale: 1, offset: 0.6 }, { ...over(rect, end), opacity: 0.3 }];
    const timing = { duration: 1.4 * TRAVEL.duration, easing: "ease-in-out", delay };
    this.#animate(ghost, keyframes, timing).onfinish = () => ghost.remove();
  }
}
