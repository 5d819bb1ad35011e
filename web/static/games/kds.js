// KDS on the screen: the record book's two tracks, the tantou, and the instructors.

/** @import { Half } from "../board/half.js" */
/** @import { Recording, VerbHandler } from "../record/sketch.js" */
import { h, times } from "../dom.js";
import { t, term } from "../words.js";

/** @type {(half: Half, name: string) => HTMLElement} */
function track(half, name) {
  const [now, before, goal] = [half.now.gauges[name], half.before.gauges[name], half.state.goals[name]];
  const box = (/** @type {number} */ at) =>
    h("i", { class: [at < now && "stamped", at < now !== at < before && "fresh"] });
  return half.part(name, [now, before], () =>
    h(
      ".track",
      { role: "img", "aria-label": t("track", { track: term(name), now, goal }), "data-track": name },
      h("span", term(name)),
      h("span.boxes", times(goal, box)),
      h("span.score", h("b", String(now)), `/${goal}`),
    ),
  );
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
