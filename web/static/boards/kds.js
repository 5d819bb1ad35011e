// One side of a KDS table: the lesson book's two tracks, the tantou, and the instructors.

import { showCard } from "../cards.js";
import { h, times } from "../dom.js";
import { t, term } from "../words.js";

function track(side, name) {
  const [now, before, goal] = [side.now.gauges[name], side.before.gauges[name], side.match.goals[name]];
  const box = (index) =>
    h("i", { class: [index < now && "stamped", index < now !== index < before && "fresh"] });
  return h(
    ".track",
    { role: "img", "aria-label": t("track", { track: term(name), now, goal }), "data-track": name },
    h("span", term(name)),
    h("span.boxes", times(goal, box)),
    h("span.score", h("b", String(now)), `/${goal}`),
  );
}

function tantou(side) {
  const card = side.now.leader && side.card(side.now.leader);
  if (side.controls.tantou) return side.controls.tantou(card, side.seat);
  const opens = { "data-focus": `${side.seat} tantou`, onclick: () => showCard(card) };
  return card && h("button.counter.tantou", opens, h("b", card.name), h("small", term("tantou")));
}

export function drawSide(side) {
  return [
    h(
      ".strip",
      side.name(),
      tantou(side),
      side.hand(),
      side.counter("deck", (each) => each.deck),
      side.counter("out", (each) => each.pile.length, side.now.pile),
    ),
    side.knownHand(),
    h(".tracks", Object.keys(side.match.goals).map((name) => track(side, name))),
    side.play(),
  ];
}

/** For the recorder: the buttons on each card, and the verbs that take an enemy card next. */
export const recording = { onCard: [["skill"], ["academic"]], attacks: ["battle"] };
