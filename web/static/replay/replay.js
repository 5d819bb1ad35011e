// Draws the replay. The whole match is in the page, so stepping asks nothing of any server.

import { boardIn } from "../board/board.js";
import { byId, fill, h, keepingFocus } from "../dom.js";
import { describeStep, listCorrections, listSteps, turnTitle } from "../steps.js";
import { t } from "../words.js";
import { marksOf, showStep } from "./findings.js";
import { seenBoard, seenCorrections, seenStep, update, viewing, watch } from "./viewing.js";

export const board = await boardIn(byId("board"), viewing.story.game);

function caption() {
  const { story, step: number } = viewing;
  const { question } = story.boards[number];
  const step = story.steps[number - 1];
  const opening = [t("dealt"), " ", story.first && t("goes-first", { player: story.players[story.first] })];
  const isAtResult = number === story.steps.length && story.outcome;
  const isUntold = isAtResult && !step?.caption.includes(story.outcome);
  return [
    step
      ? describeStep(seenStep(step), marksOf(number))
      : [story.steps.length > 0 && opening, story.notes.map((note) => h("span.remark.note", note))],
    question && h("span.remark.quiet", question.text),
    isUntold && h("strong.remark.spoiler", story.outcome),
    isAtResult && viewing.hidden && h("button.remark", { onclick: () => update({ hidden: false }) }, t("show-result")),
  ];
}

function showSummary() {
  update({ isStepping: false });
  scrollTo({ top: 0 });
}

function drawTable() {
  const { story, step, flipped, hidden, controls } = viewing;
  if (viewing.aside) return;
  const isLast = step === story.steps.length && !hidden;
  const onward = byId("answer") && step > 0 && { label: t("ending.lesson"), onTap: showSummary };
  keepingFocus(() => board.set({ ...story, isLast, onward, controls, table: seenBoard(step), before: seenBoard(step - 1), near: flipped ? "B" : "A" }));
  const place = hidden ? t("step-number", { step }) : t("step-of", { step, steps: story.steps.length });
  fill(byId("position"), `${turnTitle(story.boards[step].turn)} · ${place}`);
}

function drawList() {
  const { story } = viewing;
  const rows = listSteps(story.steps.map(seenStep), ({ step }) => showStep(step), marksOf);
  keepingFocus(() => fill(byId("steps"), rows));
  byId("steps").hidden = !story.steps.length;
  const wasOpen = byId("corrections").firstChild?.open;
  fill(byId("corrections"), listCorrections(seenCorrections(), showStep));
  if (wasOpen) byId("corrections").firstChild?.setAttribute("open", "");
}

/** The list is one stop for the Tab key; the arrow keys move within it. */
function markInList() {
  const list = byId("steps");
  const hadFocus = list.contains(document.activeElement);
  let current = null;
  let isLater = viewing.step === 0;
  for (const row of list.children) {
    row.hidden = isLater && viewing.hidden;
    if (!row.dataset.step) continue;
    const isShown = Number(row.dataset.step) === viewing.step;
    row.tabIndex = Number(row.dataset.step) === (viewing.step || 1) ? 0 : -1;
    row.setAttribute("aria-current", isShown && "step");
    if (isShown) [current, isLater] = [row, true];
  }
  if (hadFocus) current?.focus({ preventScroll: true });
}

/** Not for a new story alone: someone reading back through a live match keeps their place. */
function scrollList() {
  const list = byId("steps");
  const current = list.querySelector("[aria-current=step]");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

function drawSettings() {
  byId("view").value = viewing.view;
  byId("flip").setAttribute("aria-pressed", viewing.flipped);
  byId("hide").setAttribute("aria-pressed", viewing.hidden);
}

byId("view").addEventListener("change", ({ target: { value: view } }) =>
  update({ view, ...(view.length === 1 && { flipped: view === "B" }) }),
);
byId("flip").addEventListener("click", () => update({ flipped: !viewing.flipped }));
byId("hide").addEventListener("click", () => update({ hidden: !viewing.hidden }));

watch(["view", "flipped", "hidden"], drawSettings);
watch(["story", "step", "view", "flipped", "hidden", "aside", "controls"], drawTable);
watch(["story", "step", "view", "hidden", "study"], () => fill(byId("caption"), caption()));
watch(["story", "view", "hidden", "study"], drawList);
watch(["story", "step", "view", "hidden", "study"], markInList);
watch(["step", "view", "hidden"], scrollList);
