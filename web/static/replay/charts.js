// The review's charts. plotly.js is large, so it is fetched only once the table is on screen.

import { byId, embedded, h } from "../dom.js";
import { t } from "../words.js";
import { showStep } from "./findings.js";
import { turnStarts, viewing, watch } from "./viewing.js";

const { script, figures } = embedded("charts");
const MOST_TICKS = 12;
const colour = (token) => getComputedStyle(document.body).getPropertyValue(`--${token}`).trim();

function figureFor({ data, layout }) {
  const { boards } = viewing.story;
  const traces = data.map((trace) => {
    const { seat, measure } = trace.meta;
    const color = colour(`seat-${seat.toLowerCase()}`);
    const y = boards.map((board) => (measure ? board.race[seat][measure] : board.chance));
    return { ...trace, y, line: { ...trace.line, color }, fillcolor: `${color}33` };
  });
  const every = Math.ceil(turnStarts().length / MOST_TICKS);
  const ticks = turnStarts().filter((_, index) => index % every === 0);
  const gridcolor = colour("line");
  const xaxis = { ...layout.xaxis, gridcolor, range: [0, Math.max(boards.length - 1, 1)], tickvals: ticks, ticktext: ticks.map((step) => boards[step].turn) };
  const shown = { type: "line", xref: "x", yref: "paper", x0: viewing.step, x1: viewing.step, y0: 0, y1: 1, line: { color: colour("mark"), width: 2 } };
  const looks = { font: { color: colour("ink") }, hoverlabel: { bgcolor: colour("paper") } };
  return { data: traces, layout: { ...layout, ...looks, xaxis, yaxis: { ...layout.yaxis, gridcolor }, shapes: [shown] } };
}

let isInSight = false;
let isStale = true;

function draw() {
  isStale = !isInSight;
  if (isStale) return;
  for (const [id, figure] of Object.entries(figures)) {
    const isNew = !byId(id).on;
    Plotly.react(byId(id), { ...figureFor(figure), config: { displayModeBar: false, responsive: true } });
    if (!isNew) continue;
    byId(id).on("plotly_click", ({ points }) => showStep(points[0].pointIndex));
    byId(id).setAttribute("role", "img");
    byId(id).setAttribute("aria-label", t("chart-label"));
  }
}

function start() {
  // Out of sight they are left stale, so that stepping stays quick on a phone.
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
