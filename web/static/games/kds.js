// KDS on the screen: the record book's two tracks, the tantou, and the instructors.

/** @import { Half } from "../board/half.js" */
/** @import { Recording, VerbHandler } from "../record/sketch.js" */
import { h, times } from "../dom.js";
import { t, term } from "../words.js";

/** The number of the box that is nearest to a tap, counted from 1. @type {(track: Element, x: number) => number} */
function boxNearest(track, x) {
  const distances = [...track.querySelectorAll(".boxes i")].map((box) => {
    const { left, width } = box.getBoundingClientRect();
    return Math.abs(left + width / 2 - x);
  });
  return distances.indexOf(Math.min(...distances)) + 1;
}

/**
 * Lets a finger or the keys set a track. A tap on the last stamped box takes its stamp away.
 * @type {(track: HTMLElement, now: number, goal: number, set: (value: number) => void) => void}
 */
function makeSettable(track, now, goal, set) {
  track.onclick = ({ clientX }) => {
    const box = boxNearest(track, clientX);
    set(box === track.querySelectorAll(".stamped").length ? box - 1 : box);
  };
  track.onkeydown = (event) => {
    const [less, more] = [Math.max(0, now - 1), Math.min(goal, now + 1)];
    const value = { ArrowLeft: less, ArrowDown: less, ArrowRight: more, ArrowUp: more, Home: 0, End: goal }[event.key];
    if (value === undefined) return;
    event.preventDefault();
    set(value);
  };
}

/** @type {(half: Half, name: string) => HTMLElement} */
function track(half, name) {
  const [now, before, goal] = [half.now.gauges[name], half.before.gauges[name], half.state.goals[name]];
  const set = half.state.controls?.track;
  const label = t("track", { track: term(name), now, goal });
  const slider = {
    class: ["settable"],
    role: "slider",
    tabindex: 0,
    "aria-label": t("zone-of", { player: half.state.players[half.seat], zone: term(name) }),
    "aria-valuemin": 0,
    "aria-valuemax": goal,
    "aria-valuenow": now,
    "aria-valuetext": label,
    "data-focus": `${half.seat} track ${name}`,
  };
  const box = (/** @type {number} */ at) =>
    h("i", { class: [at < now && "stamped", at < now !== at < before && "fresh"] });
  const element = half.part(name, [now, before, Boolean(set)], () =>
    h(
      ".track",
      { role: "img", "aria-label": label, "data-track": name, ...(set && slider) },
      h("span", term(name)),
      h("span.boxes", times(goal, box)),
      h("span.score", h("b", String(now)), `/${goal}`),
    ),
  );
  if (set) makeSettable(element, now, goal, (value) => set(half.seat, name, value));
  return element;
}

/** @param {Half} half */
export const drawHalf = (half) => [
  half.handCards(),
  half.row(
    "strip",
    half.player(),
    half.leader("tantou"),
    half.heap("hand"),
    half.heap("deck"),
    half.heap("pile", "out"),
  ),
  half.row("tracks", ...Object.keys(half.state.goals).map((name) => track(half, name))),
  half.play(),
];

/** @type {(name: string) => VerbHandler} */
const teach = (name) => (sketch, seat, id) => {
  const piece = sketch.act(id, ["play"], "on_lesson");
  sketch.advance(seat, name, piece.stats.lesson);
};

/** @type {Recording} */
export const recording = {
  onCard: [["skill"], ["academic"]],
  attacks: ["battle"],
  copies: 1,
  bare: ({ table }) => (table.turn ? [] : ["mulligan"]),
  couldUse({ table, spent }, seat, verb, { script, written }) {
    if (verb === "play") return seat === table.active && !spent.has(verb) && !table.fight;
    return Boolean(table.fight ? written.in_battle || !script : seat === table.active && (written.in_turn || !script));
  },
  beginTurn: (sketch, seat) => sketch.shift(seat, null, "deck", "hand"),
  handlers: {
    play(sketch, seat, card) {
      sketch.goOn(["play"]);
      sketch.shift(seat, card, "hand", "field");
      sketch.queueQuestions(seat, card, "on_entry");
    },
    skill: teach("skill"),
    academic: teach("academic"),
    battle: (sketch, _, id, target) => sketch.attack(sketch.act(id, ["play"], "on_attack", "on_battle"), target),
    wait(sketch, _, id) {
      sketch.act(id, ["play"]).resting = false;
    },
    support(sketch, seat, card) {
      sketch.begin();
      sketch.shift(seat, card, "hand", "out");
      sketch.queueQuestions(seat, card, "in_battle", "in_turn");
    },
    tantou(sketch, seat) {
      sketch.begin();
      sketch.queueQuestions(seat, sketch.table[seat].leader, "in_battle", "in_turn");
    },
    ability(sketch, seat, id) {
      sketch.goOn([]);
      const piece = sketch.piece(id);
      piece.resting ||= sketch.cards[piece.card].keywords.includes("rests-to-use");
      sketch.queueQuestions(seat, piece.card, "ability");
    },
  },
};
