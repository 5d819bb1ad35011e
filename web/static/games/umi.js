// Sea Friends on the screen: the sea, the row of friends behind it, and the deck that is life.

/** @import { Half } from "../board/half.js" */
/** @import { Recording, VerbHandler } from "../record/sketch.js" */
import { cardBack, cardFace } from "../board/face.js";
import { h } from "../dom.js";
import { t, term } from "../words.js";

export const turnsOver = true;

/** @param {Half} half */
function friends(half) {
  const [{ pile }, earlier] = [half.now, half.before.pile.length];
  const content = () => [
    h("span.tally", { "data-zone": "friends" }, h("b", String(pile.length)), h("small", term("friends"))),
    h(
      "span.spines",
      half
        .cards(pile)
        .map((card, at) => (card ? cardFace("span", card, { class: [at >= earlier && "fresh"] }) : cardBack())),
      h("span.end", { "data-place": "pile" }),
    ),
  ];
  return half.listing("friends", { zone: "friends", count: pile.length, keys: pile }, content, earlier);
}

/** @param {Half} half */
function points({ now, isOnTurn }) {
  return h("span.tally.points", isOnTurn && [h("b", String(now.gauges.points)), h("small", t("points-left"))]);
}

/** @param {Half} half */
export const drawHalf = (half) => [
  half.handCards(),
  half.row("strip", half.player(), points(half), half.heap("hand"), half.heap("deck", "life")),
  friends(half),
  half.play(),
];

const STEPS = ["draw", "friend", "deploy"];

/** @type {VerbHandler} */
const attack = (sketch, _, id, target) => sketch.attack(sketch.act(id, STEPS, "on_attack"), target);

/** @type {Recording} */
export const recording = {
  onCard: [["attack", "player"]],
  attacks: ["attack", "technique"],
  copies: 3,
  meetsCards: true,
  bare: ({ table }) => (table.fight ? ["cancel", "draw"] : ["draw"]),
  couldUse: ({ table, spent }, seat, verb, { stats }) =>
    seat === table.active && !spent.has(verb) && (verb === "friend" || stats.power <= table[seat].gauges.points),
  beginTurn({ table }, seat) {
    table[seat].gauges.points = table[seat].pile.length;
  },
  turnOver(sketch, seat, card) {
    sketch.shift(seat, card, "deck", "friends");
    sketch.queueQuestions(seat, card, "on_trap");
    if (card && sketch.cards[card]?.keywords.includes("trap")) sketch.useText(seat, card);
  },
  handlers: {
    draw(sketch, seat) {
      sketch.goOn(["draw"]);
      sketch.shift(seat, null, "deck", "hand");
    },
    friend(sketch, seat, card) {
      sketch.goOn(["draw", "friend"]);
      sketch.shift(seat, card, "hand", "friends");
      sketch.advance(seat, "points", 1);
    },
    deploy(sketch, seat, card) {
      sketch.goOn(["draw", "friend"]);
      sketch.shift(seat, card, "hand", "sea", true);
      sketch.advance(seat, "points", -(sketch.cards[card]?.stats.power ?? 0));
      sketch.queueQuestions(seat, card, "on_deploy");
    },
    attack,
    technique: attack,
    cancel({ table }) {
      table.fight = null;
    },
  },
};
