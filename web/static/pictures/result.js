// A result as a poster: the ending, and how the winner's chance went.

/** @import { PublicReplayJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { layoutOf } from "../board/board.js";
import { plaqueOf } from "../board/ending.js";
import { otherSeat } from "../board/state.js";
import { h } from "../dom.js";
import { seriesName } from "../showing/screen.js";
import { chancePaths, turnTicks } from "../study/chance_paths.js";
import { svg } from "../svg.js";
import { t } from "../words.js";
import { posterOf } from "./poster.js";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [1500, 390, 90, 16, 40];
const TICK_ROOM = 50;

/** @type {(replay: PublicReplayJson, chances: number[], seat: Seat) => HTMLElement} */
function chart({ boards, players }, chances, seat) {
  const across = (/** @type {number} */ step) => LEFT + ((WIDTH - LEFT - EDGE) * step) / (chances.length - 1);
  const height = (/** @type {number} */ share) => EDGE + (HEIGHT - EDGE - FOOT) * (1 - share);
  const down = (/** @type {number} */ chance) => height(seat === "A" ? chance : 1 - chance);
  const ticks = turnTicks(boards, across, TICK_ROOM);
  return h(
    "figure.chances",
    h("figcaption", t("picture.chart", { player: players[seat] })),
    svg(
      "svg",
      { width: WIDTH, height: HEIGHT },
      ...chancePaths(chances, across, down),
      ...[0, 0.5, 1].map((share) => svg("text", { x: LEFT / 2, y: height(share) + 9 }, `${100 * share}%`)),
      ...ticks.map((step) => svg("text", { x: across(step), y: HEIGHT - 6 }, String(boards[step].turn))),
    ),
  );
}

/** The score of its series, if it has one, with that seat first. @type {(replay: PublicReplayJson, seat: Seat) => string[]} */
function scoreOf({ finalScore: series }, seat) {
  return series ? [`${seriesName(series)} ${series.wins[seat]}–${series.wins[otherSeat(seat)]}`] : [];
}

/** @type {(replay: PublicReplayJson, near: Seat) => Promise<HTMLElement>} */
export async function resultPoster(replay, near) {
  const { players, about, chances, boards, ending } = replay;
  const seat = ending?.winner === otherSeat(near) ? otherSeat(near) : near;
  return posterOf(
    [players[seat], players[otherSeat(seat)]],
    [...scoreOf(replay, seat), ...about],
    [
      h(".won", plaqueOf(replay, boards.at(-1)?.turn ?? 0, await layoutOf(replay.game))),
      chances && chances.length > 1 && chart(replay, chances, seat),
    ],
  );
}
