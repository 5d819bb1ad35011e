// A swing that no mistake explains, told as what its player did in that turn.

import { otherSeat } from "../board/state.js";
import { h } from "../dom.js";
import { replayData } from "../replay/replay_data.js";
import { turnStarts } from "../replay/viewing.js";
import { t, term } from "../words.js";
import { chosenPercent, chosenSeat, showChosenStep } from "./chosen_seat.js";

/** How many of some pieces are not among others. @type {(some: {id: number}[], others: {id: number}[]) => number} */
const countBeyond = (some, others) => some.filter(({ id }) => others.every((each) => each.id !== id)).length;

/**
 * Gives null if the turn went against its player, or left nothing on the table to show for it.
 * @param {Record<string, number>} swing
 */
export function goodTurn({ turn, before, after }) {
  const { boards, players } = replayData();
  const [start, end = boards.length - 1] = turnStarts().filter((/** @type {number} */ at) => boards[at].turn >= turn);
  const [opening, closing] = [boards[start], boards[end]];
  const seat = after > before ? "A" : "B";
  if (opening.active !== seat) return null;
  const enemy = otherSeat(seat);
  const brought = countBeyond(closing[seat].play, opening[seat].play);
  const removed = countBeyond(opening[enemy].play, closing[enemy].play);
  const deeds = [
    ...Object.entries(closing.race[seat]).map(([name, reached]) => {
      const by = reached - opening.race[seat][name];
      return by > 0 && t("turn-gained", { measure: term(name), by });
    }),
    removed > 0 && t("turn-removed", { count: removed, player: players[enemy] }),
    brought > 0 && t("turn-brought", { count: brought }),
  ].filter(Boolean);
  if (!deeds.length) return null;
  const chances = { player: players[chosenSeat()], before: chosenPercent(before), after: chosenPercent(after) };
  return h(
    "button.good-turn",
    { onclick: () => showChosenStep(start), "data-goes-to": start, "data-focus": `swing ${turn}` },
    h("strong", t("good-turn", { turn, player: players[seat] })),
    h("span", deeds.join(t("between-deeds"))),
    h("small", t("chance-moved", chances)),
  );
}
