// A table that fills a 16:9 screen, with the players and the latest move beside it. The stream and pictures share it.

/** @import { SeriesJson } from "#server" */
/** @import { Seat, State } from "../board/state.js" */
import { boardIn } from "../board/board.js";
import { cardFace } from "../board/face.js";
import { largeName } from "../board/large_name.js";
import { otherSeat } from "../board/state.js";
import { fill, h } from "../dom.js";
import { turnTitle } from "../steps.js";
import { t } from "../words.js";

/**
 * @typedef {object} Beside What stands beside the board.
 * @property {string[]} about The occasion.
 * @property {string} caption
 * @property {string} [label] It goes over the caption.
 * @property {[Seat, string] | null} [played]
 * @property {SeriesJson | null} [series]
 * @property {HTMLElement} [clock]
 */

/** The site's mark, for a corner of what is passed on. */
export const signature = () => h("span.signature", "Kifuda");

/** @param {SeriesJson} series */
export const seriesName = ({ bestOf, number, draws }) =>
  [
    bestOf > 0 && t("score-best-of", { count: bestOf }),
    t("score-rematches", { count: number }),
    draws > 0 && t("score-draws", { count: draws }),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {State & Beside} shown */
function beside({ about, caption, label, played, series, clock, table, cards, players, near }) {
  /** @param {Seat} seat */
  const player = (seat) =>
    h(
      ".contestant",
      { "data-seat": seat },
      h("span.seat"),
      largeName(players[seat]),
      series && h("b.wins", String(series.wins[seat])),
    );
  return [
    h(
      "p.occasion-of",
      about.map((part) => h("bdi", part)),
    ),
    player(otherSeat(near)),
    h(
      ".latest-move",
      h("p.standing", h("b", turnTitle(table.turn)), clock),
      series && h("small", seriesName(series)),
      played && cardFace("span", cards[played[1]], { class: ["played"], "data-seat": played[0] }),
      label && h("b.label", label),
      h("p.told-move", caption),
    ),
    player(near),
    signature(),
  ];
}

/**
 * Makes an element a screen, and gives the function that draws on it.
 * @type {(element: HTMLElement, game: string, options?: {isStill?: boolean}) => Promise<(shown: State & Beside) => void>}
 */
export async function screenIn(element, game, options) {
  const [table, side] = [h("div", { inert: true }), h(".beside")];
  const board = await boardIn(table, game, options);
  fill(element, table, side).classList.add("screen");
  return (shown) => {
    board.set(shown);
    fill(side, beside(shown));
  };
}
