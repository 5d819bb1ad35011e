// Keeps the replay in step with a match that is being played or corrected.

import { byId, fill, h } from "../dom.js";
import { call } from "../server.js";
import { t } from "../words.js";
import { placeOf, stepAt } from "./anchors.js";
import { replayData } from "./replay_data.js";
import { update, viewing, watch } from "./viewing.js";

const POLL_MS = 1500;
const LONGEST_WAIT_MS = 10_000;
const BACK_OFF = 10; // The least wait after an answer, as a multiple of the time that it took.
/** @type {string | null | undefined} */
let tag = null;
let isLost = false;
let requestCount = 0;

function drawFlags() {
  const { outcome, needsRepair } = replayData();
  const live = isLost ? h("span.tag.bad", t("live-lost")) : !outcome && h("span.tag.good", t("live"));
  fill(byId("flags"), live, " ", needsRepair && h("span.tag.bad", t("unfit")));
}

/** Fetches the whole replay again, so that a correction can never strand the viewer on an old step. */
export async function refresh() {
  const number = ++requestCount;
  const headers = tag ? { "If-None-Match": tag } : {};
  const answer = await call(`/_ui/matches/${replayData().id}/replay`, undefined, { headers, seconds: 5 });
  if (number !== requestCount) return; // A later request has been made, and this answer may be the older.
  const wasLost = isLost;
  isLost = !answer.ok && answer.status !== 304;
  if (isLost !== wasLost) drawFlags();
  if (!answer.ok) return;
  tag = answer.tag;
  if (JSON.stringify(answer.body) === JSON.stringify(replayData())) return;
  const isAtEnd = viewing.step === replayData().steps.length;
  const sameStep = stepAt(answer.body.anchors, viewing.step, placeOf(replayData().anchors, viewing.step));
  const view = answer.body.outcome && !replayData().outcome && viewing.view === "table" ? "hindsight" : viewing.view;
  update({ story: answer.body, view, study: null, step: isAtEnd ? answer.body.steps.length : sameStep });
}

/** Polls while the page is visible. A finished match is polled too, since it can be corrected or reopened. */
async function poll() {
  const began = performance.now();
  if (!document.hidden) await refresh();
  // A slow answer means a busy server, whose time is better spent on the players' taps.
  setTimeout(poll, Math.min(Math.max(POLL_MS, BACK_OFF * (performance.now() - began)), LONGEST_WAIT_MS));
}

watch(["story"], drawFlags);
setTimeout(poll, POLL_MS);
