// The chance through the match, with each graded choice marked. A tap goes to that step.

/** @import { MistakeJson } from "#server" */
import { byId, fill, h } from "../dom.js";
import { mistakes, replayData } from "../replay/replay_data.js";
import { knowsSecretsOf, viewing, watch } from "../replay/viewing.js";
import { required } from "../required.js";
import { svg } from "../svg.js";
import { t } from "../words.js";
import { chancePaths, turnTicks } from "./chance_paths.js";
import { chosenPercent, chosenSeat, showChosenStep } from "./chosen_seat.js";

const [HEIGHT, EDGE, FOOT, REACH] = [96, 13, 16, 14];
/** @type {Record<string, string>} As chess marks them, so that colour is not the only sign. */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const TICK_ROOM = 22;

/** @type {(chart: HTMLElement, step: number) => number} */
const xOf = (chart, step) => EDGE + ((chart.clientWidth - 2 * EDGE) * step) / Math.max(replayData().steps.length, 1);
/** Up is good for the chosen seat. @param {number} chance Seat A's. */
const down = (chance) => EDGE + (HEIGHT - 2 * EDGE) * (chosenSeat() === "A" ? 1 - chance : chance);
const chances = () => replayData().chances ?? [];
// A mark on a pass would tell that its player held something to use.
const graded = () => mistakes().filter(({ grade, seat }) => grade && knowsSecretsOf(seat));

/** @type {(chart: HTMLElement, mistake: MistakeJson) => SVGElement} */
function mark(chart, { step, seat, grade }) {
  const transform = `translate(${xOf(chart, step)} ${down(chances()[step])})`;
  const shape = seat === "A" ? svg("circle", { r: 10 }) : svg("path", { d: "M0-13L13 0 0 13-13 0z" });
  return svg(
    "g",
    { class: "grade", "data-seat": seat, transform },
    shape,
    svg("text", { y: 4 }, grade ? SIGNS[grade] : ""),
  );
}

/** @param {HTMLElement} chart */
function draw(chart) {
  const replay = replayData();
  const { step } = viewing;
  const across = (/** @type {number} */ at) => xOf(chart, at);
  if (!replay.chances || !chart.clientWidth) return;
  const ticks = turnTicks(replay.boards, across, TICK_ROOM);
  const picture = svg(
    "svg",
    { width: chart.clientWidth, height: HEIGHT + FOOT, role: "img", "aria-label": t("chart-label") },
    ...chancePaths(replay.chances, across, down),
    svg("path", { class: "now", d: `M${across(step)} 2V${HEIGHT - 2}` }),
    ...ticks.map((at) => svg("text", { x: across(at), y: HEIGHT + FOOT - 6 }, String(replay.boards[at].turn))),
    ...graded().map((each) => mark(chart, each)),
  );
  fill(chart, picture);
}

/** Shows the step nearest to a tap. A mark is wider than its step, so a tap near one means it. @type {(chart: HTMLElement, event: MouseEvent) => void} */
function goToTapped(chart, { clientX }) {
  const x = clientX - chart.getBoundingClientRect().left;
  const distance = (/** @type {number} */ step) => Math.abs(xOf(chart, step) - x);
  const marked = graded().filter(({ step }) => distance(step) < REACH);
  const steps = marked.length ? marked.map(({ step }) => step) : [...chances().keys()];
  showChosenStep(steps.sort((a, b) => distance(a) - distance(b))[0]);
}

/** Keeps the chart drawn in an element. @param {HTMLElement} chart */
export function chanceChartIn(chart) {
  chart.addEventListener("click", (event) => goToTapped(chart, event));
  new ResizeObserver(() => draw(chart)).observe(chart);
  watch(["story", "study", "step", "view", "lessonOf"], () => draw(chart));
}

watch(["story", "study", "step", "lessonOf"], () => {
  const now = chances()[viewing.step];
  required("chances").hidden = now === undefined || !replayData().steps.length;
  fill(byId("chance-whose"), t("chance-whose", { player: replayData().players[chosenSeat()] }));
  fill(byId("chance-now"), now !== undefined && h("b", `${chosenPercent(now)}%`));
});
chanceChartIn(required("chance"));
