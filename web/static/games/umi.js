// Sea Friends on the screen: the sea, the row of friends behind it, and the deck that is life.

/** @import { DrawEnding } from "../board/ending.js" */
/** @import { Half } from "../board/half.js" */
/** @import { Recording, VerbHandler } from "../record/sketch.js" */
import { drawingOf, drawn, illustrate } from "../board/drawing.js";
import { cardBack, cardFace } from "../board/face.js";
import { isKnown, numeral } from "../board/unknown.js";
import { h } from "../dom.js";
import { BLANK, raised } from "../record/pending.js";
import { t, term } from "../words.js";
import { DRAWINGS } from "./umi/creatures.js";
import { speciesOf } from "./umi/species.js";

illustrate(["creature"], ({ name }) => ({ size: [60, 40], shapes: DRAWINGS[speciesOf(name)] }));

/** The card that stands for the game on the home page. */
export const sample = { kind: "creature", name: "タコ" };

export const turnsOver = true;

/** @type {Record<string, DrawEnding>} */
export const endings = {
  "final-attack": (card, turn) => ({
    emblem: card ? drawingOf(card) : drawn({ size: [60, 40], shapes: DRAWINGS.fish }),
    title: t("last-attack-title"),
    words: card ? t("last-attack-by", { card: card.name, turn }) : t("last-attack-words"),
  }),
};

/** @param {Half} half */
function friends(half) {
  const [{ pile }, earlier] = [half.now, half.before.pile.length];
  const isUnknown = !isKnown(half.now, "pile");
  const content = () => [
    h(
      "span.tally",
      { "data-zone": "friends" },
      numeral(half.now, "pile", pile.length, "friends"),
      h("small", term("friends")),
    ),
    h(
      "span.spines",
      half
        .cards(isUnknown ? [] : pile)
        .map((card, at) => (card ? cardFace("span", card, { class: [at >= earlier && "fresh"] }) : cardBack())),
      h("span.end", { "data-place": "pile" }),
    ),
  ];
  return half.listing("friends", { zone: "friends", count: pile.length, keys: pile, isUnknown }, content, earlier);
}

/** @param {Half} half */
function points({ now, isOnTurn }) {
  return h("span.tally.points", isOnTurn && [numeral(now, "points", now.gauges.points), h("small", t("points-left"))]);
}

/** @param {Half} half */
export const drawHalf = (half) => [
  half.handCards(),
  half.row("strip", half.player(), points(half), half.heap("hand"), half.heap("deck", "life")),
  friends(half),
  half.play(),
];

const STEPS = ["draw", "friend", "deploy"];
const TURN_OVER = { ...BLANK, name: "turn_over", asks: true, zone: "deck", to: "friends", changes: ["deck", "pile"] };

/** @type {VerbHandler} */
function attack(sketch, seat, id, target) {
  sketch.attack(sketch.act(id, STEPS, "on_attack"), target, "on_attacked");
  sketch.count(seat, "attack", 1);
}

/** @type {Recording} */
export const recording = {
  onCard: [["attack", "player"]],
  attacks: ["attack", "technique"],
  copies: 3,
  meetsCards: true,
  scoreDeck: "life",
  arrivesResting: true,
  onDefeat: "on_defeat",
  bare: ({ table }) => (table.fight ? ["cancel", "draw"] : ["draw"]),
  couldUse(sketch, seat, verb, { stats }) {
    const { table, spent } = sketch;
    if (seat !== table.active) return false;
    if (verb === "friend") return !spent.has(verb);
    return (
      !sketch.tallied(seat, "attack") && (stats.power <= table[seat].gauges.points || !isKnown(table[seat], "points"))
    );
  },
  beginTurn() {}, // The draw is a verb.
  recount(sketch, seat) {
    const side = sketch.table[seat];
    const friends = isKnown(side, "pile") ? side.pile.length : Number.NaN;
    const budget = sketch.tallied(seat, "deploy") ? sketch.tallied(seat, "budget") : friends;
    const isSeaKnown = [side, ...side.play].every((each) => isKnown(each, "play"));
    const sea = side.play.reduce((sum, { card }) => sum + sketch.cards[card].stats.power, isSeaKnown ? 0 : Number.NaN);
    const countsSea = sketch.spec.options.includes("budget-counts-sea");
    sketch.setGauge(seat, "points", Math.max(0, countsSea ? friends - sea : budget - sketch.tallied(seat, "spent")));
  },
  hit(sketch, seat, isSure) {
    sketch.queue.unshift(...raised([TURN_OVER], { seat, card: null, piece: null, isSure }));
  },
  answers: {
    turn_over(sketch, seat, key) {
      const card = sketch.cards[key];
      if (card?.keywords.includes("trap") || card?.written.on_trap) sketch.useText(seat, key);
      sketch.queue.unshift(...sketch.tasksOf(sketch.sourceOf(seat, key), "on_trap"));
    },
  },
  handlers: {
    draw(sketch, seat) {
      sketch.goOn(seat, ["draw"]);
      sketch.shift(seat, null, "deck", "hand");
    },
    friend(sketch, seat, card) {
      sketch.goOn(seat, ["draw", "friend"]);
      sketch.shift(seat, card, "hand", "friends");
    },
    deploy(sketch, seat, card) {
      sketch.goOn(seat, ["draw", "friend"]);
      const side = sketch.table[seat];
      if (!sketch.tallied(seat, "deploy"))
        sketch.count(seat, "budget", isKnown(side, "pile") ? side.pile.length : Number.NaN);
      sketch.count(seat, "deploy", 1);
      sketch.count(seat, "spent", sketch.cards[card].stats.power);
      sketch.raise(sketch.sourceOf(seat, card, sketch.shift(seat, card, "hand", "sea")), "on_deploy");
    },
    attack,
    technique: attack,
    cancel(sketch) {
      sketch.closeQuestions();
      sketch.table.fight = null;
    },
    ability: (sketch, seat, card) => sketch.useText(seat, card),
    stalemate: (sketch) => sketch.closeQuestions(),
  },
};
