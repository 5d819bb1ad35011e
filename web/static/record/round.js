// What surrounds a match: its round's clock, the score of its series, and whether its pairing has a match to come.

/** @import { RecorderRoundJson } from "#server" */
import { showClock } from "../clock.js";
import { byId } from "../dom.js";
import { call } from "../server.js";
import { setting, ui } from "./setting.js";

const POLL_MS = 15_000;

/**
 * `ahead` is how far the server's clock is ahead of this device's.
 * @type {Omit<RecorderRoundJson, "now"> & {ahead: number}}
 */
export const round = { ends: 0, ahead: 0, next: "", series: null };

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
  const ask = async () => {
    const { ok, body } = await call(`${ui}/round`, undefined);
    if (!ok) return;
    const { now, ends, next, series } = /** @type {RecorderRoundJson} */ (body);
    const hasChanged = JSON.stringify([round.next, round.series]) !== JSON.stringify([next, series]);
    Object.assign(round, { ends, ahead: now - Date.now(), next, series });
    tick();
    if (hasChanged) onChange();
  };
  ask();
  setInterval(() => (setting.inTournament || round.series) && ask(), POLL_MS);
  if (setting.inTournament) setInterval(tick, 500);
  return ask;
}
