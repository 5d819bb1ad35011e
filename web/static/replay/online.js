// What the replay page adds where there is a server: charts, following live, and writing notes.

import { closeDialog, openDialog } from "../dialog.js";
import { byId, fill, h } from "../dom.js";
import { call, showProblem, writer } from "../server.js";
import { t } from "../words.js";
import "../posting.js";
import { stepWith } from "./anchors.js";
import "./charts.js";
import "./heading.js";
import "./replay.js";
import "./verdict.js";
import { update, viewing, watch } from "./viewing.js";

const POLL_MS = 1000;
const { id } = viewing.story;
const write = writer();
let tag = null;
let isLost = false;
let asked = 0;
let timer = null;

function drawFlags() {
  const { outcome, needsRepair } = viewing.story;
  const live = isLost ? h("span.tag.bad", t("live-lost")) : !outcome && h("span.tag.good", t("live"));
  fill(byId("flags"), live, " ", needsRepair && h("span.tag.bad", t("unfit")));
}

/** Takes the whole story anew, so that a correction can never strand the viewer on an old step. */
async function refresh() {
  const number = ++asked;
  const headers = tag ? { "If-None-Match": tag } : {};
  const answer = await call(`/_ui/matches/${id}/story`, undefined, { headers, seconds: 5 });
  if (number !== asked) return; // A later request has been made, and this answer may be the older.
  const wasLost = isLost;
  isLost = !answer.ok && answer.status !== 304;
  if (isLost !== wasLost) drawFlags();
  if (!answer.ok) return;
  tag = answer.tag;
  const isAtEnd = viewing.step === viewing.story.steps.length;
  const sameStep = stepWith(answer.body.anchors, viewing.step, viewing.story.anchors[viewing.step]);
  update({ story: answer.body, missed: null, step: isAtEnd ? answer.body.steps.length : sameStep });
}

/** Once a match has been seen live it is followed for good, since its end can be taken back. */
async function follow() {
  if (!document.hidden) await refresh();
  setTimeout(follow, POLL_MS);
}

async function findMissedWins() {
  const { story } = viewing;
  if (!story.outcome || !byId("missed")) return;
  const { ok, body } = await call(`/_ui/matches/${id}/missed-wins`);
  if (story !== viewing.story) return;
  if (ok) update({ missed: body });
  else fill(byId("missed"), showProblem(body));
}

function openNotes() {
  const { step, story } = viewing;
  const refused = h("div", { role: "alert" });
  const change = async (route, more) => {
    const { head } = story;
    const { ok, body } = await write(`/api/matches/${id}/${route}`, { head, step, ...more });
    await refresh();
    return ok ? closeDialog() : fill(refused, showProblem(body));
  };
  const text = h("textarea", { rows: 3, maxlength: 2000, required: true, autofocus: true });
  const onsubmit = (event) => {
    event.preventDefault();
    change("notes", { text: text.value });
  };
  const written = (note, index) =>
    h(".heading", h("p.note", note), h("button", { onclick: () => change("notes/erase", { index }) }, t("note-erase")));
  openDialog(
    t(step ? "note-on" : "note-on-match", { step }),
    (story.steps[step - 1] ?? story).notes.map(written),
    h("form.stack", { onsubmit }, h("label", t("note-new"), text), refused, h("button.primary", t("save"))),
  );
}

byId("note")?.addEventListener("click", openNotes);
watch(["story"], drawFlags);
watch(["story"], findMissedWins);
watch(["story"], () => (timer ??= viewing.story.outcome ? null : setTimeout(follow, POLL_MS)));
// A finished match is not polled, but may have been corrected or reopened while the reader was away.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
