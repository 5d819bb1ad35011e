// KDS on the screen: the record book's two tracks, the tantou, and the instructors.

/** @import { DrawEnding } from "../board/ending.js" */
/** @import { Half } from "../board/half.js" */
/** @import { Seat } from "../board/state.js" */
/** @import { OwnCard, Recording, Sketch, VerbHandler } from "../record/sketch.js" */
import { illustrate } from "../board/drawing.js";
import { isKnown, numeral, unknownLabel } from "../board/unknown.js";
import { h, times } from "../dom.js";
import { t, term } from "../words.js";
import { signOf } from "./kds/signs.js";

illustrate(["instructor", "support", "tantou"], (card) => ({ size: [40, 40], shapes: signOf(card) }));

/** The card that stands for the game on the home page. */
export const sample = { kind: "instructor", name: "KDS", does: ["lesson"] };

/** @type {Record<string, DrawEnding>} */
export const endings = {
  graduated: (_, turn) => ({
    emblem: h("span.seal", t("graduation-seal")),
    title: t("graduation-title"),
    words: turn ? t("graduation-in", { turn }) : t("graduation-words"),
  }),
};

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
  const [now, goal] = [half.now.gauges[name], half.state.goals[name]];
  const before = isKnown(half.before, name) ? half.before.gauges[name] : now;
  const set = half.state.controls?.track;
  const isSure = isKnown(half.now, name);
  const label = isSure ? t("track", { track: term(name), now, goal }) : unknownLabel(name);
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
    h("i", { class: isSure ? [at < now && "stamped", at < now !== at < before && "fresh"] : ["unknown"] });
  const element = half.part(name, [now, before, isSure, Boolean(set)], () =>
    h(
      ".track",
      { role: "img", "aria-label": label, "data-track": name, ...(set && slider) },
      h("span", term(name)),
      h("span.boxes", times(goal, box)),
      h("span.score", numeral(half.now, name, now), `/${goal}`),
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

const HAND_SIZE = 5;

/** The lesson waits for the instructor's own effects, which may change its power. @type {(name: string) => VerbHandler} */
const teach = (name) => (now, seat, id) => {
  now.act(id, ["play"], "on_lesson");
  now.queue.push((sketch) => {
    const [piece, { gauges }] = [sketch.piece(id), sketch.table[seat]];
    gauges[name] = Math.min(gauges[name] + Math.max(piece?.stats.lesson ?? 0, 0), sketch.spec.goals[name]);
    if (!piece || !isKnown(piece, "lesson")) sketch.doubtFigure(seat, name, null);
  });
};

/** Whether a card's text is left to the scorer, so that it may be used at any time. @param {OwnCard} card */
const isByHand = ({ script, keywords, written }) => (!script && !keywords.length) || Boolean(written.by_hand);

/** Uses a support or a tantou. One that is not for battles ends any that is open. @type {(sketch: Sketch, seat: Seat, key: string) => void} */
function use(sketch, seat, key) {
  const [card, source] = [sketch.cards[key], sketch.sourceOf(seat, key)];
  sketch.closeQuestions();
  const mayBeInBattle = sketch.table.fight || sketch.mayLag;
  if (!mayBeInBattle || !(card.written.in_battle || isByHand(card))) sketch.goOn(seat);
  if (isByHand(card)) sketch.useText(seat, key);
  if (!sketch.table.fight && !sketch.mayLag) return sketch.raise(source, "in_turn");
  // A card that is also for one's own turn may come after the battle, above all if it could not be used in it.
  const isBarred = sketch.fighters.some(({ card }) => sketch.cards[card].keywords.includes("no-support"));
  sketch.mayLag ||= Boolean(card.written.in_turn) || (isByHand(card) && (isBarred || !sketch.table[seat].hand));
  sketch.raise({ ...source, isSure: !sketch.mayLag }, "in_battle", "in_turn");
}

/** @type {Recording} */
export const recording = {
  onCard: [["skill"], ["academic"]],
  attacks: ["battle"],
  copies: 1,
  onDefeat: "on_leave",
  bare: ({ table }) => (table.turn ? [] : ["mulligan"]),
  couldUse({ table, spent }, seat, verb, card) {
    if (verb === "play") return seat === table.active && !spent.has(verb) && !table.fight;
    const isFor = (/** @type {string} */ moment) => isByHand(card) || moment in card.written;
    return (seat === table.active && isFor("in_turn")) || (Boolean(table.fight) && isFor("in_battle"));
  },
  beginTurn(sketch, seat) {
    const side = sketch.table[seat];
    if (!isKnown(side, "deck")) sketch.doubtFigure(seat, "hand", null); // There may be no card to draw.
    if (side.deck) sketch.shift(seat, null, "deck", "hand");
  },
  handlers: {
    mulligan({ table }, seat) {
      const { hand, deck } = table[seat];
      const drawn = Math.min(hand + deck, HAND_SIZE);
      Object.assign(table[seat], { hand: drawn, deck: hand + deck - drawn, known: [] });
    },
    play(sketch, seat, card) {
      sketch.goOn(seat, ["play"]);
      sketch.raise(sketch.sourceOf(seat, card, sketch.shift(seat, card, "hand", "field")), "on_entry");
    },
    skill: teach("skill"),
    academic: teach("academic"),
    battle: (sketch, _, id, target) =>
      sketch.attack(sketch.act(id, ["play"], "on_attack", "on_battle"), target, "on_attacked", "on_battle"),
    wait(sketch, seat, id) {
      sketch.goOn(seat, ["play"]);
      sketch.piece(id).acted = true;
    },
    support(sketch, seat, card) {
      use(sketch, seat, card);
      sketch.shift(seat, card, "hand", "out");
    },
    tantou(sketch, seat) {
      const { leader } = sketch.table[seat];
      if (leader) use(sketch, seat, leader);
    },
    ability(sketch, seat, id) {
      sketch.goOn(seat);
      const piece = sketch.piece(id);
      const card = sketch.cards[piece.card];
      if (card.keywords.includes("rests-to-use")) sketch.turnCard(id, true);
      if (isByHand(card)) sketch.useText(seat, card.key);
      sketch.raise(sketch.sourceOf(seat, card.key, id), "ability");
    },
  },
};
