// Every graded choice: in a list, and at its step, where the better move is drawn on the board.

/** @import { MistakeJson, StudyJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { SEATS } from "../board/state.js";
import { byId, fill, h, keepingFocus } from "../dom.js";
import { showStep } from "../replay/findings.js";
import { replayData, review } from "../replay/replay_data.js";
import { knowsSecretsOf, viewing, watch } from "../replay/viewing.js";
import { t } from "../words.js";
import { showArrows } from "./arrows.js";
import { button } from "./aside.js";
import { betterArrow, showMistake } from "./comparing.js";
import { points } from "./formatting.js";
import { serverActions } from "./server_actions.js";

/** @type {(study: StudyJson, seat: Seat) => HTMLElement} */
function seatFigures({ seats }, seat) {
  const { accuracy, errors, luck, judged } = seats[seat];
  const figures = {
    accuracy: judged ? Math.round(accuracy) : "–",
    errors: points(errors),
    luck: `${luck < 0 ? "−" : "+"}${points(Math.abs(luck))}`,
  };
  return h("p", h("strong", h("bdi", replayData().players[seat])), " ", t("verdict-seat", figures));
}

/** @param {MistakeJson} mistake */
function listed(mistake) {
  const told = [
    h("small", t("verdict-played", { line: mistake.options[mistake.played].text })),
    h("small.line", t("verdict-better", { lines: mistake.better })),
    mistake.reason,
  ];
  const attributes = { onclick: () => showMistake(mistake), "data-focus": `mistake ${mistake.step}${mistake.seat}` };
  return h("button", attributes, h("strong", mistake.title), knowsSecretsOf(mistake.seat) && told);
}

/** @type {(seat: Seat, step: number) => unknown} */
const fillIn = (seat, step) =>
  serverActions.fillInHand &&
  (replayData().ownSeat ?? seat) === seat &&
  button(t("fill-in-hand", { player: replayData().players[seat] }), () => serverActions.fillInHand?.(seat, step - 1));

/** @param {StudyJson} study */
function gaps({ unjudged, partHands }) {
  const rows = unjudged.map(({ step, seat, cause, wantsHand }) =>
    h(
      "li.actions",
      button(t("step-number", { step }), () => showStep(step)),
      cause,
      wantsHand && fillIn(seat, step),
    ),
  );
  const partial = SEATS.filter((seat) => partHands[seat].length);
  return [
    partial.length > 0 && h("small", t("verdict-part-hands")),
    h(
      ".actions",
      partial.map((seat) => fillIn(seat, partHands[seat][0])),
    ),
    rows.length > 0 && h("details", h("summary", t("verdict-not-judged", { count: rows.length })), h("ul", rows)),
  ];
}

function drawList() {
  const study = review();
  if (!study) return fill(byId("verdict"), h("p.quiet", t(replayData().chances ? "not-reviewed" : "judged-later")));
  const isJudged = SEATS.some((seat) => study.seats[seat].judged);
  return fill(
    byId("verdict"),
    SEATS.map((seat) => seatFigures(study, seat)),
    h("small", t("verdict-points")),
    study.errors.length ? study.errors.map(listed) : isJudged && h("p.quiet", t("verdict-none")),
    gaps(study),
  );
}

function drawAtStep() {
  const study = review();
  const { step, aside, hidden } = viewing;
  if (aside) return;
  /** @type {MistakeJson[]} */
  const errors = study && !hidden ? study.errors : [];
  const here = errors.filter((each) => each.step === step && knowsSecretsOf(each.seat));
  const advice = (/** @type {MistakeJson} */ mistake) =>
    h(
      ".advice",
      h("p", mistake.reason),
      button(t("see-the-line"), () => showMistake(mistake), true),
    );
  showArrows(here.map(betterArrow));
  fill(byId("advice"), here.map(advice));
}

if (byId("verdict")) watch(["story", "study", "view"], () => keepingFocus(drawList));
watch(["story", "study", "step", "aside", "view", "hidden", "flipped"], drawAtStep);
