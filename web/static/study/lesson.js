// The top of a seat's summary: its lesson, a picture of the moment that shows it, and the ways to study that.

/** @import { MistakeJson, SeatSummaryJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { boardIn } from "../board/board.js";
import { h } from "../dom.js";
import { showStep } from "../replay/findings.js";
import { mistakes, replayData } from "../replay/replay_data.js";
import { knowsSecretsOf, seenBoard, seenStep, update } from "../replay/viewing.js";
import { turnTitle } from "../steps.js";
import { t } from "../words.js";
import { arrowsOver } from "./arrows.js";
import { button, laidOut } from "./aside.js";
import { chanceChartIn } from "./chance_chart.js";
import { showMistake } from "./comparing.js";
import { fillInButton, turnBefore } from "./filling_in.js";
import { setPuzzle } from "./puzzles.js";

const [table, layer] = [h("div", { inert: true }), h(".arrows")];
const board = await boardIn(table, replayData().game, { isStill: true });
const drawArrows = arrowsOver(table, layer);
const chart = h(".chance-chart");
chanceChartIn(chart);

/** @type {(seat: Seat, step: number | undefined) => MistakeJson | undefined} */
export const mistakeAt = (seat, step) => mistakes().find((each) => each.seat === seat && each.step === step);

/** The table before a mistake, cut down to the rows that its two moves need. @param {MistakeJson} mistake */
function picture(mistake) {
  const { line, options, seat, turn } = mistake;
  const [played, best] = [options[mistake.played], options[mistake.best]];
  const replay = replayData();
  board.set({ ...replay, cards: { ...replay.cards, ...line.cards }, table: laidOut(line.start), near: seat });
  drawArrows([
    { move: played, kind: "played", label: "" },
    { move: best, kind: "better", label: "" },
  ]);
  return h(
    "figure.picture",
    h(".stage", { onclick: () => showMistake(mistake) }, table, layer),
    h(
      "figcaption",
      h("b.better", t("better-label", { move: mistake.better })),
      h("span.played", t("played-label", { move: played.text })),
      h("span", turnTitle(turn)),
    ),
  );
}

/** The table before a choice for which the record proves no better move. @type {(seat: Seat, step: number) => HTMLElement} */
function plainPicture(seat, step) {
  const before = seenBoard(step - 1);
  board.set({ ...replayData(), table: { ...before, [seat]: { ...before[seat], maybe: [] } }, near: seat });
  drawArrows([]);
  return h(
    "figure.picture.plain",
    h(".stage", { onclick: () => showStep(step) }, table, layer),
    h("figcaption", h("span", turnBefore(step)), h("span", seenStep(replayData().steps[step - 1]).caption)),
  );
}

/** @type {(text: string, shown: HTMLElement, ways: unknown[]) => HTMLElement} */
function taught(text, shown, ways) {
  const [advice, ...example] = text.match(/^.*?(?:。|\. |$)|.+/gs) ?? [];
  return h(".stack.taught", h("p.to-learn", h("strong", advice), h("span", example.join(""))), shown, h(".pair", ways));
}

const chartOfMatch = () =>
  h("figure.picture", chart, h("figcaption", t("chance-of", { player: replayData().players.A })));

/** @type {(seat: Seat, own: SeatSummaryJson) => unknown} */
export function lessonOf(seat, { lesson, habits, judged, choices, handWantedAt }) {
  const player = replayData().players[seat];
  const mistake = mistakeAt(seat, lesson?.step ?? habits.flatMap(({ examples }) => examples)[0]);
  const text = lesson?.text ?? mistake?.title;
  if (!text) {
    const found = t(judged ? "no-mistakes" : "too-little-judged", { player, judged });
    const lacks = handWantedAt ? "add-hand" : judged < choices || !judged ? "add-moves" : null;
    return [h("p.to-learn", h("strong", found), lacks && h("span", t(lacks, { player }))), chartOfMatch()];
  }
  if (!knowsSecretsOf(seat)) {
    const show = () => update({ view: seat, flipped: seat === "B" });
    return [h("p.quiet", t("lesson-hidden", { player })), button(t("show-lesson", { player }), show), chartOfMatch()];
  }
  if (!mistake) {
    const step = lesson?.step ?? 1;
    const isHandKnown = seenBoard(step - 1)[seat].known.length >= replayData().boards[step - 1][seat].hand;
    const ways = [
      button(t("see-the-moment"), () => showStep(step)),
      !isHandKnown && fillInButton(seat, step, { isShort: true }),
    ];
    return taught(text, plainPicture(seat, step), ways);
  }
  const ways = mistake.wantsHand
    ? [button(t("see-the-moment"), () => showMistake(mistake)), fillInButton(seat, mistake.step, { isShort: true })]
    : [button(t("see-the-line"), () => showMistake(mistake)), button(t("as-a-puzzle"), () => setPuzzle(mistake), true)];
  return taught(text, picture(mistake), ways);
}
