// Time on a page: today's date, and a round's clock.

import { t } from "./words.js";

const OVERTIME_SHOWN = 3600; // Seconds.

/** @type {(clock: HTMLElement, millisecondsLeft: number) => void} */
export function showClock(clock, millisecondsLeft) {
  const left = Math.round(millisecondsLeft / 1000);
  const seconds = Math.abs(left);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.textContent = left > 0 ? time : t("time-is-up") + (seconds < OVERTIME_SHOWN ? ` +${time}` : "");
  clock.classList.toggle("over", left <= 0);
}

/** This device's own calendar date, as 2026-11-03. */
export const today = () => new Date().toLocaleDateString("sv");
