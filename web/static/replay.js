// The replay page. The whole match is in the page, so stepping asks nothing of the server.

import { boardFor, otherSeat } from "./board.js";
import { byId, embedded, fill, h } from "./dom.js";
import { describeStep, listSteps, turnTitle } from "./steps.js";
import { t } from "./words.js";

const story = embedded("story");
const last = story.steps.length;
const drawBoard = await boardFor(byId("board"), story.game);
const turnStarts = story.boards.flatMap((board, step) => (board.turn > (story.boards[step - 1]?.turn ?? 0) ? [step] : []));
let shown = 0;
let near = "A";
let addressTimer;

const MOVES = {
  first: () => 0,
  "turn-back": () => turnStarts.findLast((step) => step < shown) ?? 0,
  back: () => shown - 1,
  forward: () => shown + 1,
  "turn-forward": () => turnStarts.find((step) => step > shown) ?? last,
  last: () => last,
};
const KEYS = { Home: "first", ArrowUp: "turn-back", ArrowLeft: "back", ArrowRight: "forward", ArrowDown: "turn-forward", End: "last" };

function caption() {
  const { question } = story.boards[shown];
  const step = story.steps[shown - 1];
  const opening = [t("dealt"), " ", story.first && t("goes-first", { player: story.players[story.first] })];
  return [
    step ? describeStep(step) : [last > 0 && opening, story.notes.map((note) => h("span.remark.note", note))],
    question && h("span.remark.quiet", question.text),
    shown === last && story.outcome && !step?.caption.includes(story.outcome) && h("strong.remark", story.outcome),
  ];
}

function markInList() {
  const list = byId("steps");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = list.querySelector(`[data-step="${shown}"]`);
  row?.setAttribute("aria-current", "step");
  list.scrollTop = row ? row.offsetTop - list.clientHeight / 2 : 0;
}

function keepInAddress() {
  const address = new URL(location);
  address.searchParams.set("step", shown);
  clearTimeout(addressTimer);
  try {
    history.replaceState(null, "", address);
  } catch {
    addressTimer = setTimeout(keepInAddress, 1000); // Safari limits how often this may be done.
  }
}

function show(step) {
  shown = Math.min(Math.max(step, 0), last);
  const board = story.boards[shown];
  drawBoard(story, board, { before: story.boards[shown - 1], near });
  fill(byId("caption"), caption());
  fill(byId("position"), `${turnTitle(board.turn)} · ${t("step-of", { step: shown, steps: last })}`);
  byId("scrubber").value = shown;
  for (const [id, target] of Object.entries(MOVES)) {
    byId(id).setAttribute("aria-disabled", Math.min(Math.max(target(), 0), last) === shown);
  }
  markInList();
  keepInAddress();
}

for (const [id, target] of Object.entries(MOVES)) byId(id).addEventListener("click", () => show(target()));
byId("scrubber").addEventListener("input", ({ target }) => show(Number(target.value)));
byId("flip").addEventListener("click", () => {
  near = otherSeat(near);
  show(shown);
});
document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || !(event.key in KEYS) || document.querySelector("dialog")) return;
  event.preventDefault();
  show(MOVES[KEYS[event.key]]());
});

fill(byId("steps"), listSteps(story.steps, (step) => show(step.step)));
byId("steps").hidden = !last;
show(Number.parseInt(new URLSearchParams(location.search).get("step"), 10) || 0);
