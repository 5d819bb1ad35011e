// The one summary of a match: the result, and then one seat's lesson, moments and how much was judged.

/** @import { FeedbackJson, StudyJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { otherSeat } from "../board/state.js";
import { byId, fill, h, keepingFocus } from "../dom.js";
import { replayData, review } from "../replay/replay_data.js";
import { asked, knowsSecretsOf, update, viewing, watch } from "../replay/viewing.js";
import { required } from "../required.js";
import { t } from "../words.js";
import { chooseSeat, chosenSeat, firstSeat, showChosenStep } from "./chosen_seat.js";
import { coverageOf } from "./coverage.js";
import { lessonOf } from "./lesson.js";
import { momentsOf } from "./moments.js";
import { turningPoints } from "./turning_points.js";

const place = byId("answer"); // A page that will get no review has none.

/** @type {(seat: Seat, isShown: boolean) => HTMLElement} */
const tab = (seat, isShown) =>
  h(
    "button",
    {
      onclick: () => chooseSeat(seat),
      "aria-pressed": String(isShown),
      "data-seat": seat,
      "data-focus": `lesson ${seat}`,
    },
    h("span.seat"),
    h("bdi", t("lesson-for", { player: replayData().players[seat] })),
  );

/** @param {FeedbackJson} feedback */
const praise = ({ text, step }) =>
  h(
    ".findings",
    h(
      "button.went-well",
      { onclick: () => showChosenStep(step), "data-focus": "well" },
      h("strong", t("went-well")),
      text,
    ),
  );

/** @param {StudyJson} study */
function summary(study) {
  const [{ needsRepair }, first, seat] = [replayData(), firstSeat(), chosenSeat()];
  const own = study.seats[seat];
  const tellsOfHiddenWin = study.errors.some((each) => each.kind === "missed-win" && !knowsSecretsOf(each.seat));
  return [
    h(".pair.seats", ...[first, otherSeat(first)].map((each) => tab(each, each === seat))),
    needsRepair && h("p.problem.mild", t("review-unfit")),
    lessonOf(seat, own),
    own.wentWell && knowsSecretsOf(seat) && praise(own.wentWell),
    momentsOf(seat, study),
    !needsRepair && !tellsOfHiddenWin && study.summary.length > 0 && h("p.cause", study.summary.join(" ")),
    coverageOf(seat, own),
  ];
}

/** @param {unknown} content Shown until there is a review. */
export const showInstead = (content) => fill(place, content);

function draw() {
  const [{ outcome, steps, boards }, study] = [replayData(), review()];
  required("summary").hidden = !outcome && (Boolean(place) || !replayData().swings.length);
  byId("review")?.toggleAttribute("hidden", steps.length < 2 || !boards.at(-1)?.turn);
  place?.toggleAttribute("hidden", !steps.length);
  required("outcome").hidden = !outcome;
  fill(byId("outcome"), outcome);
  if (!place) keepingFocus(() => fill(byId("swings"), steps.length > 0 && turningPoints()));
  else if (study) keepingFocus(() => fill(place, summary(study)));
}

watch(["story", "study", "view", "lessonOf"], draw);
// A review comes first, until the reader begins to step.
if (place) watch(["isStepping"], () => document.body.classList.toggle("at-summary", !viewing.isStepping));
// What is opened from the summary leads back to it.
place?.addEventListener("click", () => viewing.aside && update({ isStepping: false }));
watch(["study"], () => {
  const isUntouched = !viewing.isStepping && !viewing.aside && !viewing.flipped && !asked.has("view");
  if (review() && isUntouched) update({ flipped: chosenSeat() === "B" });
});
