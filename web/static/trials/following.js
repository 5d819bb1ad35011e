// Shows one trial's figures as they come, and passes on its buttons.

import { openDialog } from "../dialog.js";
import { call, showProblems } from "../server.js";
import { t } from "../words.js";
import { fetchPart, showPart } from "./fragments.js";

const POLL_MS = 1000;

/**
 * Gives a function that follows a trial in that place, instead of any earlier one.
 * @param {HTMLElement} place @param {(id: string | null) => void} onTrial Is given null if it is no longer kept.
 */
export function follower(place, onTrial) {
  let [shown, polls, isPressed] = ["", 0, false];

  /** @param {string} id */
  async function follow(id) {
    const poll = ++polls;
    if (id !== shown) onTrial(id);
    shown = id;
    const { status, parts } = await fetchPart(`/_ui/trials/${id}`);
    if (poll !== polls) return;
    if (status === 404) onTrial(null);
    // A button that is replaced under a finger would lose its tap.
    if (!isPressed && (status || !place.querySelector("progress"))) showPart(place, parts);
    if (isPressed || place.querySelector("progress")) setTimeout(() => poll === polls && follow(id), POLL_MS);
  }

  place.addEventListener("pointerdown", () => (isPressed = true));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (isPressed = false));
  place.addEventListener("click", async ({ target }) => {
    const order = /** @type {HTMLElement} */ (target).dataset.order;
    if (!order) return;
    const { ok, body } = await call(`/_ui/trials/${shown}/${order}`, {});
    if (ok) follow(body.id);
    else openDialog(t("not-done"), showProblems(body.problems));
  });
  return follow;
}
