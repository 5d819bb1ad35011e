// Going to a step that the review names, and what it found there.

import { byId, h } from "../dom.js";
import { t } from "../words.js";
import { goTo } from "./stepping.js";
import { knowsSecretsOf, viewing } from "./viewing.js";

export function showStep(step) {
  goTo(step);
  if (byId("board").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

/** What the review found at a step, to show beside its caption. */
export const marksOf = (number) => [
  (viewing.study?.errors ?? [])
    .filter(({ step, grade, seat }) => grade && step === number && knowsSecretsOf(seat))
    .map(({ grade, kind }) => [" ", h("span.tag.bad.spoiler", t(kind === "missed-win" ? "missed-mark" : `grade-${grade}`))]),
  viewing.story.swings.some(({ step }) => step === number) && [" ", h("span.tag.good.spoiler", t("swing-mark"))],
];
