// The chart of the race. plotly.js is large, so it is fetched only once the table is on screen.

import { byId, colour, embedded, h } from "../dom.js";
import { t } from "../words.js";
import { showStep } from "./findings.js";
import "./replay.js"; // Until that has drawn the table, the review is near the top of the page.
import { turnStarts, viewing, watch } from "./viewing.js";

const { script, figure } = embedded("charts");
const MOST_TICKS = 12;
const seatColour = (seat) => colour(`seat-${seat.toLowerCase()}`);
const range = () => [0, viewing.story.steps.length + 0.5]; // The last step's line must not be cut off.

function traceFor(trace) {
  const { seat, measure } = trace.meta;
  const color = seatColour(seat);
  const y = viewing.story.boards.map((board) => board.race[seat][measure]);
  const player = h("span", viewing.story.players[seat].slice(0, 12)).innerHTML; // plotly obeys tags in a name.
  return { ...trace, name: `${player} ${trace.name}`, y, line: { ...trace.line, color } };
}

function figureFor({ data, layout }) {
  const every = Math.ceil(turnStarts().length / MOST_TICKS);
  const tickvals = turnStarts().filter((_, index) => index % every === 0);
  const ticktext = tickvals.map((step) => viewing.story.boards[step].turn);
  const gridcolor = colour("line");
  const { step } = viewing;
  const line = { color: colour("ink"), width: 1.5 };
  const shown = { type: "line", yref: "paper", x0: step, x1: step, y0: 0, y1: 1, line };
  // The axis counts steps but is labelled in turns, so the hover's own title would pass for a turn.
  const unifiedhovertitle = { text: t("step-number", { step: "%{x:d}" }) };
  return {
    data: data.map(traceFor),
    layout: {
      ...layout,
      font: { color: colour("ink") },
      hoverlabel: { bgcolor: colour("paper") },
      xaxis: { ...layout.xaxis, gridcolor, range: range(), tickvals, ticktext, unifiedhovertitle },
      yaxis: { ...layout.yaxis, gridcolor },
      shapes: [shown],
    },
    config: { displayModeBar: false, responsive: true },
  };
}

/** Goes by where the click fell: plotly's own click event is lost if a redraw has cleared the hover. */
function goToClicked({ currentTarget: chart, clientX, clientY }) {
  const { left, right, top, bottom } = chart.querySelector(".nsewdrag").getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) return;
  showStep(Math.round((range()[1] * (clientX - left)) / (right - left)));
}

let isInSight = false;
let isStale = true;

function draw() {
  isStale = !isInSight;
  if (isStale) return;
  const chart = byId("race");
  const isNew = !chart.on;
  Plotly.react(chart, figureFor(figure));
  if (!isNew) return;
  chart.addEventListener("click", goToClicked);
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", t("chart-label"));
}

function start() {
  // Out of sight it is left stale, so that stepping stays quick on a phone.
  new IntersectionObserver((entries) => {
    isInSight = entries.at(-1).isIntersecting;
    if (isStale) draw();
  }).observe(byId("review"));
  watch(["story", "step"], draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
}

const load = () => document.head.append(h("script", { src: script, onload: start }));
// A phone on the venue's Wi-Fi fetches it only if its owner scrolls down to the review.
const nearby = new IntersectionObserver(
  (entries) => entries.some((entry) => entry.isIntersecting) && (nearby.disconnect(), load()),
  { rootMargin: "200px" },
);
nearby.observe(byId("review"));
