// Asks the server for the review, and shows how far it has come.

import { byId, h } from "../dom.js";
import { refresh } from "../replay/following.js";
import { update, viewing, watch } from "../replay/viewing.js";
import { call, showProblem } from "../server.js";
import { t } from "../words.js";
import { showInstead } from "./summary.js";

export const POLL_MS = 700;

/** @param {{progress: number, ahead: number}} pending */
export function progressOf({ progress, ahead }) {
  const label = ahead ? t("verdict-waiting", { count: ahead }) : t("verdict-working");
  return [h("p.quiet", label), h("progress", { value: progress, "aria-label": label })];
}

/** @param {typeof viewing.story} story Asking stops once another has taken its place. */
async function ask(story) {
  const { status, body, retryMs } = await call(`/_ui/matches/${story.id}/study`, undefined);
  if (story !== viewing.story) return;
  if (status === 200 && body.steps !== story.steps.length) return refresh();
  if (status === 200) return update({ study: body });
  showInstead(status === 202 ? progressOf(body) : showProblem(body));
  if (status === 202 || retryMs) setTimeout(ask, retryMs ?? POLL_MS, story);
}

if (byId("answer")) {
  watch(["story"], () => {
    showInstead(viewing.story.chances ? progressOf({ progress: 0, ahead: 0 }) : h("p.quiet", t("judged-later")));
    if (viewing.story.chances) ask(viewing.story);
  });
}
