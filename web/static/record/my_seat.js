// Which player holds this device. It is remembered by name, since seats change from match to match.

/** @import { Seat } from "../board/state.js" */
import { otherSeat, SEATS } from "../board/state.js";
import { keep, recall } from "../kept.js";
import { recorderState } from "./recorder_state.js";
import { setting } from "./setting.js";

const players = () => recorderState().players;

/** @type {() => Seat | undefined} */
export const mySeat = () =>
  setting.seat ||
  [recall(`near:${setting.id}`), ...SEATS].find((seat) => players()[/** @type {Seat} */ (seat)] === recall("me"));

/** @type {() => Seat} */
export const nearSeat = () => recall(`near:${setting.id}`) ?? mySeat() ?? "A";

/** @param {Seat | undefined} seat Nothing, for someone who scores for both. */
export function sitAt(seat) {
  keep("me", seat ? players()[seat] : null);
  keep(`near:${setting.id}`, seat ?? null); // It also tells two players of one name apart.
}

export const flip = () => keep(`near:${setting.id}`, otherSeat(nearSeat()));
