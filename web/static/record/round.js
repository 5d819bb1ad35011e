// A tournament's round, as its tables see it: the clock, and whether the pairing has a match to come.

import { showClock } from "../clock.js";
import { byId } from "../dom.js";
import { call } from "../server.js";
import { setting, ui } from "./setting.js";

const POLL_MS = 15_000;

/** `ahead` is how far the server's clock is ahead of this device's. */
export const round = { ends: 0, ahead: 0, next: "" };

function tick() {
  const clock = /** @type {HTMLElement} */ (byId("clock"));
  clock.hidden = !round.ends;
  showClock(clock, round.ends - Date.now() - round.ahead);
}

/**
 * Polls for the round's state. Gives a function that polls at once, as is needed when a match ends.
 * @param {() => void} onChange
 */
export function followRound(onChange) {
  if (!setting.inTournament) return () => {};
  const ask = async () => {
    const { ok, body } = await call(`${ui}/round`, undefined);
    if (!ok) return;
    const hasChanged = round.next !== (body.next ?? "");
    Object.assign(round, { ends: body.ends, ahead: body.now - Date.now(), next: body.next ?? "" });
    tick();
    if (hasChanged) onChange();
  };
  ask();
  setInterval(ask, POLL_MS);
  setInterval(tick, 500);
  return ask;
}
