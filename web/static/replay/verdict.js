// The engine's review: each seat's figures, and the choices that cost the most.

import { byId, fill, h, keepingFocus } from "../dom.js";
import { call, showProblem } from "../server.js";
import { t } from "../words.js";
import { showStep } from "./findings.js";
import { update, viewing, watch } from "./viewing.js";

/**
 * @typedef {Record<string, string>} Worded
 * @typedef {{step: number, turn: number, seat: string, loss: number, grade: string | null, whole_hand: boolean,
 *   played: Worded, better: Worded, reason: Worded}} Decision
 * @typedef {{errors: number, luck: number, accuracy: number, judged: number}} Figures
 * @typedef {{decisions: Decision[], seats: Record<string, Figures>, not_judged: {step: number, cause: Worded}[]}} Review
 */

const POLL_MS = 1000;
const RETRY_MS = 15_000;
const language = document.documentElement.lang;
const place = byId("verdict");

/** @param {number} chance */
const points = (chance) => Math.round(100 * chance);

/** @param {[string, Figures]} entry */
function seatFigures([seat, { accuracy, errors, luck, judged }]) {
  const figures = {
    accuracy: judged ? Math.round(accuracy) : "–",
    errors: points(errors),
    luck: `${luck < 0 ? "−" : "+"}${points(Math.abs(luck))}`,
  };
  return h("p", h("strong", h("bdi", viewing.story.players[seat])), " ", t("verdict-seat", figures));
}

/** @param {Decision} decision */
function graded({ step, turn, seat, loss, grade, played, better, reason }) {
  const title = { turn, player: viewing.story.players[seat], grade: t(`grade-${grade}`), loss: Math.floor(100 * loss) };
  return h(
    "button",
    { onclick: () => showStep(step), "data-goes-to": step, "data-focus": `graded ${step} ${seat}` },
    h("strong", t(turn ? "verdict-graded" : "verdict-graded-set-up", title)),
    h("small", t("verdict-played", { line: played[language] })),
    h("small.line", t("verdict-better", { lines: better[language] })),
    reason[language],
  );
}

/** @param {Review["not_judged"]} choices */
function notJudged(choices) {
  const rows = choices.map(({ step, cause }) => h("li", `${t("step-number", { step })}: ${cause[language]}`));
  return rows.length > 0 && h("details", h("summary", t("verdict-not-judged", { count: rows.length })), h("ul", rows));
}

/** @param {Review} review */
function draw({ seats, decisions, not_judged }) {
  const errors = decisions.filter(({ grade }) => grade);
  update({ graded: errors });
  fill(
    place,
    Object.entries(seats).map(seatFigures),
    h("small", t("verdict-points")),
    errors.length ? errors.map(graded) : decisions.length > 0 && h("p.quiet", t("verdict-none")),
    decisions.some(({ whole_hand }) => !whole_hand) && h("small", t("verdict-part-hands")),
    notJudged(not_judged),
  );
}

/** @param {{progress: number, ahead: number}} pending */
function drawProgress({ progress, ahead }) {
  const label = ahead ? t("verdict-waiting", { count: ahead }) : t("verdict-working");
  fill(place, h("p.quiet", label), h("progress", { value: progress, "aria-label": label }));
}

/** @param {typeof viewing.story} story Asking stops once another has taken its place. */
async function ask(story) {
  const { status, body } = await call(`/api/matches/${story.id}/review`, undefined);
  if (story !== viewing.story) return;
  if (status === 200) return keepingFocus(() => draw(body));
  if (status === 202) drawProgress(body);
  else fill(place, showProblem(body));
  if ([0, 202, 503].includes(status)) setTimeout(ask, status === 202 ? POLL_MS : RETRY_MS, story);
}

if (place) {
  watch(["story"], () => {
    if (viewing.graded.length) update({ graded: [] });
    fill(place, h("p.quiet", t(viewing.story.chances ? "verdict-working" : "judged-later")));
    if (viewing.story.chances) ask(viewing.story);
  });
}
