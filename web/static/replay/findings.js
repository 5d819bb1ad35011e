// The review in words: turning points and missed wins. Each goes to its step.

import { byId, fill, h, keepingFocus } from "../dom.js";
import { t, term } from "../words.js";
import { goTo } from "./stepping.js";
import { seenStep, viewing, watch } from "./viewing.js";

export function showStep(step) {
  goTo(step);
  if (byId("board").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

const finding = (step, title, detail) =>
  h(
    "button",
    { onclick: () => showStep(step), "data-goes-to": step, "data-focus": `finding ${title}` },
    h("strong", title),
    detail,
  );

function swing({ turn, step, before, after }) {
  const { players, boards, steps } = viewing.story;
  const seat = after > before ? "A" : "B";
  const percent = (chance) => Math.round(100 * (seat === "A" ? chance : 1 - chance));
  const measures = Object.keys(boards[0].race.A).map(term).join(t("and"));
  const [player, by] = [players[seat], Math.abs(after - before)];
  const title =
    !viewing.story.hasEngine
      ? t("swing-lead", { turn, player, by, measures })
      : t("swing-chance", { turn, player, before: percent(before), after: percent(after) });
  return finding(step, title, h("small", seenStep(steps[step - 1]).caption));
}

function drawSwings() {
  const { swings, needsRepair, steps, hasEngine, chances } = viewing.story;
  byId("review").hidden = !steps.length;
  const nothing = h("p.quiet", t(hasEngine && !chances ? "judged-later" : needsRepair ? "swings-later" : "no-swings"));
  keepingFocus(() => fill(byId("swings"), swings.length ? swings.map(swing) : nothing));
}

/** What the review found at a step, to show beside its caption. */
export const marksOf = (number) => [
  (viewing.study?.errors ?? [])
    .filter(({ step }) => step === number)
    .map(({ grade }) => [" ", h("span.tag.bad.spoiler", t(`grade-${grade}`))]),
  viewing.story.swings.some(({ step }) => step === number) && [" ", h("span.tag.good.spoiler", t("swing-mark"))],
];

watch(["story", "view"], drawSwings);
