// The stream's page. The server says what was on the table at the delayed moment, and which match that was.

/** @import { StreamJson } from "#server" */
import { showClock } from "../clock.js";
import { embedded, h } from "../dom.js";
import { required } from "../required.js";
import { call } from "../server.js";
import { withHands } from "./hands.js";
import { screenIn } from "./screen.js";

const POLL_MS = 500;
const ENDING_MS = 5000; // The least time for which a result stays, when the next match follows at once.

const asked = new URLSearchParams(location.search);
const place = required("screen");
const clock = h("span", { role: "timer" });
/** @type {StreamJson} */
let shown = embedded("shown");
const draw = await screenIn(place, shown.game);
let drawn = "";
let heldUntil = 0;
/** When the round's time is up, by `performance.now()`. @type {number | null} */
let deadline = null;

function tick() {
  clock.hidden = deadline === null;
  if (deadline !== null) showClock(clock, deadline - performance.now());
}

/** @param {StreamJson} latest */
function show(latest) {
  if (latest.id !== shown.id && performance.now() < heldUntil) return;
  if (latest.ending && !shown.ending) heldUntil = performance.now() + ENDING_MS;
  shown = latest;
  const { timeLeft, ...rest } = latest;
  deadline = timeLeft === null ? null : performance.now() + timeLeft;
  if (JSON.stringify(rest) === drawn) return;
  drawn = JSON.stringify(rest);
  const table = withHands(latest.table, [], () => []);
  draw({ ...latest, table, clock, near: asked.has("flip") ? "B" : "A", isLast: true });
}

/** It polls even when hidden, as streaming software may say that a source is. A failure leaves the last table up. */
async function poll() {
  const query = { delay: asked.get("delay") ?? "" };
  const { ok, body } = await call(`/_ui/matches/${place.dataset.match}/stream`, undefined, { query, seconds: 5 });
  document.body.classList.toggle("is-stale", !ok);
  if (ok) show(body);
  tick();
  setTimeout(poll, POLL_MS);
}

show(shown);
tick();
setTimeout(poll, POLL_MS);
