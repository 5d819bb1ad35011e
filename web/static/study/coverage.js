// The foot of a seat's summary: how much was judged, its accuracy, and where a hand would tell more.

/** @import { NotJudgedJson, SeatSummaryJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { h } from "../dom.js";
import { showStep } from "../replay/findings.js";
import { replayData } from "../replay/replay_data.js";
import { knowsSecretsOf, seenStep } from "../replay/viewing.js";
import { t } from "../words.js";
import { fillInButton, turnBefore } from "./filling_in.js";

const FEW = 2;

/** @type {(seat: Seat, choice: NotJudgedJson) => HTMLElement} */
function unjudgedChoice(seat, { step, cause, wantsHand }) {
  const { caption } = seenStep(replayData().steps[step - 1]);
  return h(
    ".unjudged",
    h(
      "button",
      { onclick: () => showStep(step), "data-focus": `unjudged ${step}` },
      h("span", h("strong", turnBefore(step)), " ", caption),
      h("small", cause),
    ),
    wantsHand && fillInButton(seat, step),
  );
}

/** @type {(seat: Seat, own: SeatSummaryJson) => unknown} */
export function coverageOf(seat, { choices, judged, accuracy, unjudged, handWantedAt }) {
  const player = replayData().players[seat];
  const turns = new Set();
  const isFirstOfTurn = (/** @type {NotJudgedJson} */ { step }) => turns.size < turns.add(turnBefore(step)).size;
  const seen = knowsSecretsOf(seat) ? unjudged : []; // Which choices were not judged can tell of the hand.
  const open = seen.filter((each) => each.dependsOnHand && isFirstOfTurn(each)).slice(0, FEW);
  const folded = seen.filter((each) => !open.includes(each));
  /** @type {(list: NotJudgedJson[]) => HTMLElement} */
  const listed = (list) => h(".findings", ...list.map((each) => unjudgedChoice(seat, each)));
  // A hand that is filled in at a turn's first choice serves its later ones too.
  const firstInTurnOf = (/** @type {number} */ wanted) =>
    Math.min(
      wanted,
      ...unjudged
        .filter((each) => each.wantsHand && turnBefore(each.step) === turnBefore(wanted))
        .map(({ step }) => step),
    );
  const share = judged === choices ? "all-judged" : "some-judged";
  return [
    open.length > 0 && [h("h3", t("depends-on-hand")), listed(open)],
    h("h3", t("how-much-judged")),
    h(
      "p.judged",
      t(judged ? share : "nothing-judged", { player, judged, choices }),
      " ",
      judged > 0 && handWantedAt && t("part-hands"),
    ),
    accuracy === null
      ? judged > 0 && h("small", t("no-accuracy"))
      : h("p.accuracy", h("b", t("accuracy-of", { accuracy })), h("br"), h("small", t("accuracy-means"))),
    handWantedAt && !open.length && fillInButton(seat, firstInTurnOf(handWantedAt)),
    folded.length > 0 && h("details", h("summary", t("not-judged", { count: folded.length })), listed(folded)),
  ];
}
