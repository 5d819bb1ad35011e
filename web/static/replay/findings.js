// The review in words: turning points and missed wins. Each goes to its step.

import { byId, fill, h } from "../dom.js";
import { t, term } from "../words.js";
import { goTo } from "./stepping.js";
import { seenStep, viewing, watch } from "./viewing.js";

export function showStep(step) {
  goTo(step);
  if (byId("board").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

const finding = (step, title, detail) => h("button", { onclick: () => showStep(step), "data-goes-to": step }, h("strong", title), detail);

function swing({ turn, step, before, after }) {
  const { players, boards, steps } = viewing.story;
  const seat = after > before ? "A" : "B";
  const percent = (chance) => Math.round(100 * (seat === "A" ? chance : 1 - chance));
  const measures = Object.keys(boards[0].race.A).map(term).join(t("and"));
  const values = { turn, player: players[seat], before: percent(before), after: percent(after), by: Math.abs(after - before), measures };
  return finding(step, t(boards[0].chance === null ? "swing-lead" : "swing-chance", values), h("small", seenStep(steps[step - 1]).caption));
}

/** `missed` is a list, or null while it is being searched for. */
export function drawMissedWins(missed) {
  const { players, outcome, needsRepair } = viewing.story;
  const entry = (each) => finding(each.step, t("missed-win", { ...each, player: players[each.seat] }), h("code", each.line.join("\n")));
  const nothing = !outcome || needsRepair ? "missed-later" : missed ? "missed-none" : "missed-searching";
  if (byId("missed")) fill(byId("missed"), missed?.length ? missed.map(entry) : h("p.quiet", t(nothing)));
}

watch(["story", "view"], () => {
  const { swings } = viewing.story;
  fill(byId("swings"), swings.length ? swings.map(swing) : h("p.quiet", t("no-swings")));
});
drawMissedWins(viewing.story.missed ?? null);
