// The button that offers to fill in a hand, wherever the review would be better for it.

/** @import { Seat } from "../board/state.js" */
import { replayData } from "../replay/replay_data.js";
import { turnTitle } from "../steps.js";
import { t } from "../words.js";
import { button } from "./aside.js";
import { serverActions } from "./server_actions.js";

/** The title of the turn in which the choice at a step was made. @param {number} step */
export const turnBefore = (step) => turnTitle(replayData().boards[step - 1].turn);

/**
 * A button for a seat's hand before a step, or null if this reader may not add to the record.
 * @type {(seat: Seat, step: number, look?: {isShort?: boolean}) => HTMLElement | null}
 */
export function fillInButton(seat, step, { isShort = false } = {}) {
  const { head, ownSeat, players } = replayData();
  if (!serverActions.fillInHand || !head || (ownSeat ?? seat) !== seat) return null;
  const label = t(isShort ? "fill-in-short" : "fill-in-turn", { player: players[seat], when: turnBefore(step) });
  return button(label, () => serverActions.fillInHand?.(seat, step - 1), isShort);
}
