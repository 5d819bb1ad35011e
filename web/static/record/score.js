// The score of a best of three, or of a run of rematches: small at the top, and in words in the tray.

/** @import { Seat } from "../board/state.js" */
import { otherSeat } from "../board/state.js";
import { byId, fill, h } from "../dom.js";
import { t } from "../words.js";
import { nearSeat } from "./my_seat.js";
import { recorderState } from "./recorder_state.js";
import { round } from "./round.js";

/** The score as a phrase, with the nearer player first. It is empty for a match that stands alone. */
function scoreText() {
  if (!round.series) return "";
  const [{ wins, draws, bestOf, number }, { players }] = [round.series, recorderState()];
  const [near, far] = [nearSeat(), otherSeat(nearSeat())];
  return [
    bestOf > 0 && t("score-best-of", { count: bestOf }),
    t("score-rematches", { count: number }),
    t("score", { near: players[near], nearWins: wins[near], farWins: wins[far], far: players[far] }),
    draws > 0 && t("score-draws", { count: draws }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export const scoreLine = () => Boolean(round.series) && h("p.score-line", scoreText());

export function drawScore() {
  const score = /** @type {HTMLElement} */ (byId("score"));
  score.hidden = !round.series;
  if (!round.series) return;
  const [{ wins }, near, far] = [round.series, nearSeat(), otherSeat(nearSeat())];
  const mark = (/** @type {Seat} */ seat) => h("span.seat", { "data-seat": seat });
  fill(score, mark(near), `${wins[near]}–${wins[far]}`, mark(far));
  score.title = score.ariaLabel = scoreText();
}
