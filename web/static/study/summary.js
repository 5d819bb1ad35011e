// The review's answer: luck or play, each seat's accuracy, and the moments that mattered.

/** @import { StudyJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { SEATS } from "../board/state.js";
import { byId, fill, h, keepingFocus } from "../dom.js";
import { showStep } from "../replay/findings.js";
import { replayData, review } from "../replay/replay_data.js";
import { viewing, watch } from "../replay/viewing.js";
import { required } from "../required.js";
import { t } from "../words.js";
import { button } from "./aside.js";
import { showMistake } from "./comparing.js";
import { puzzlesOf, setPuzzle } from "./puzzles.js";
import { serverActions } from "./server_actions.js";

const place = byId("answer");

/** @type {(study: StudyJson, seat: Seat) => HTMLElement} */
function seatCard({ seats }, seat) {
  const [{ accuracy, judged }, puzzles] = [seats[seat], puzzlesOf(seat)];
  return h(
    "div",
    { "data-seat": seat },
    h("p", h("span.seat"), h("bdi", replayData().players[seat])),
    h("p", h("b", judged ? String(Math.round(accuracy)) : "–"), h("small", t("accuracy"))),
    puzzles.length > 0
      ? button(t("learn", { count: puzzles.length }), () => setPuzzle(puzzles[0]))
      : h("small", t(judged ? "no-mistakes" : "nothing-judged")),
  );
}

/** @param {StudyJson} study */
function summary(study) {
  const moment = (/** @type {StudyJson["moments"][0]} */ { step, title, detail, error }) => {
    const onclick = () => (error === null ? showStep(step) : showMistake(study.errors[error]));
    return h("button", { onclick, "data-focus": `moment ${title}` }, h("strong", title), h("small", detail));
  };
  const [[first, ...rest], { wanted }] = [study.summary, study];
  const { players, head, ownSeat } = replayData();
  const mayFillIn = wanted && serverActions.fillInHand && head && (ownSeat ?? wanted.seat) === wanted.seat;
  const fillIn = () => wanted && serverActions.fillInHand?.(wanted.seat, wanted.step - 1);
  return [
    h(
      "p",
      h("strong", first),
      rest.map((sentence) => [" ", sentence]),
    ),
    mayFillIn && button(t("fill-in-turn", { player: players[wanted.seat], turn: wanted.turn }), fillIn, true),
    h(".findings", study.moments.map(moment)),
    h(
      ".accuracies",
      SEATS.map((seat) => seatCard(study, seat)),
    ),
  ];
}

/** @param {unknown} content Shown until there is a review. */
export const showInstead = (content) => fill(place, content);

if (place) {
  watch(["story", "study"], () => {
    const replay = replayData();
    const study = review();
    required("summary").hidden = !replay.outcome;
    fill(byId("outcome"), replay.outcome);
    if (study) keepingFocus(() => fill(place, summary(study)));
  });
  // On a phone it comes first, until the reader begins to step.
  watch(["isStepping"], () => document.body.classList.toggle("at-summary", !viewing.isStepping));
}
