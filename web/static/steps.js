// A step in words: its caption, with whatever is marked on it.

import { h } from "./dom.js";
import { t } from "./words.js";

export function describeStep(step, marks = null) {
  const remark = (tag, label) => (text) => h("span.remark", h(tag, label), " ", text);
  return [
    step.inferred && [h("span.tag.inferred", t(step.adjustment ? "inferred-adjustment" : "inferred-move")), " "],
    step.adjustment && !step.inferred && [h("span.tag", t("adjustment")), " "],
    step.corrected && [h("span.tag", t("corrected")), " "],
    step.unfit && [h("span.tag.bad", t("unfit")), " ", step.line && [h("code", step.shown), " "]],
    step.caption,
    marks,
    step.breaches.map(remark("span.tag.bad", t("breach"))),
    step.unanswered.map(remark("span.tag.bad", t("unfit"))),
    step.notes.map((note) => h("span.remark.note", note)),
  ];
}

/** The steps after which a turn has begun. */
export const turnStartsOf = (boards) => boards.flatMap((board, step) => (board.turn > (boards[step - 1]?.turn ?? 0) ? [step] : []));

export const turnTitle = (turn) => (turn ? t("turn", { turn }) : t("set-up"));

/** With `onPick`, each that concerns a step which is still there has a button that goes to it. */
export function listCorrections(corrections, onPick = null) {
  const when = (time) => new Date(time).toLocaleString(document.documentElement.lang);
  const link = (step) => onPick && step && h("button", { onclick: () => onPick(step) }, t("step-number", { step }));
  const entry = ({ text, by, time, step }) =>
    h("li", text, " ", h("small", `${t(`by-${by}`)} · ${when(time)}`), " ", link(step));
  const summary = h("summary", t("corrections", { count: corrections.length }));
  return corrections.length > 0 && h("details", summary, h("ol.corrections", corrections.map(entry)));
}

/** The steps as buttons, under a heading for each turn. */
export function listSteps(steps, onPick, marksOf = () => null) {
  return steps.map((step, index) => [
    step.turn !== steps[index - 1]?.turn && h("h2", turnTitle(step.turn)),
    h(
      "button.step",
      {
        type: "button",
        class: [step.inferred && "inferred"],
        "data-step": step.step,
        "data-focus": `step ${step.step}`,
        "data-seat": step.seat,
        onclick: () => onPick(step),
      },
      h("span.number", String(step.step)),
      h("span", describeStep(step, marksOf(step.step))),
    ),
  ]);
}
