// Asks the server for the review, and shows how far it has come.

/** @import { ReplayDataJson } from "#server" */
import { byId, h } from "../dom.js";
import { refresh } from "../replay/following.js";
import { replayData } from "../replay/replay_data.js";
import { update, watch } from "../replay/viewing.js";
import { call, showProblem } from "../server.js";
import { t } from "../words.js";
import { showInstead } from "./summary.js";

export const POLL_MS = 700;

/** @param {{progress: number, ahead: number}} pending */
export function progressOf({ progress, ahead }) {
  const label = ahead ? t("verdict-waiting", { count: ahead }) : t("verdict-working");
  return [h("p.quiet", label), h("progress", { value: progress, "aria-label": label })];
}

/** Polls for a replay's review, until it comes or another replay takes that one's place. @param {ReplayDataJson} replay */
async function ask(replay) {
  const { status, body, retryMs } = await call(`/_ui/matches/${replay.id}/study`, undefined);
  if (replay !== replayData()) return;
  if (status === 200 && body.steps !== replay.steps.length) return refresh();
  if (status === 200) return update({ study: body });
  showInstead(status === 202 ? progressOf(body) : showProblem(body));
  if (status === 202 || retryMs) setTimeout(ask, retryMs ?? POLL_MS, replay);
}

if (byId("answer")) {
  watch(["story"], () => {
    showInstead(replayData().chances ? progressOf({ progress: 0, ahead: 0 }) : h("p.quiet", t("judged-later")));
    if (replayData().chances && replayData().steps.length) ask(replayData());
  });
}
