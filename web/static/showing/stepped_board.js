// A board with only the buttons that step through a match, for an embed and for a link's preview.

/** @import { ReplayViewJson } from "#server" */
/** @import { Seat } from "../board/state.js" */
import { boardIn } from "../board/board.js";
import { SEATS } from "../board/state.js";
import { fill, h } from "../dom.js";
import { required } from "../required.js";
import { describeStep, turnTitle } from "../steps.js";
import { t } from "../words.js";
import { handAt, hasHand, withHands } from "./hands.js";

/** @type {(replay: ReplayViewJson, near: Seat, first: number, onStep?: (step: number) => void) => Promise<void>} */
export async function showBoard(replay, near, first, onStep) {
  if (!replay.steps.length) return;
  required("stepped").hidden = false;
  const board = await boardIn(required("board"), replay.game);
  const scrubber = /** @type {HTMLInputElement} */ (required("scrubber"));
  const open = SEATS.filter((seat) => hasHand(replay, seat));
  /** @param {number} step */
  const tableAt = (step) =>
    replay.boards[step] && withHands(replay.boards[step], open, (seat) => handAt(replay, seat, step));

  /** @param {number} wanted */
  function show(wanted) {
    scrubber.valueAsNumber = wanted;
    const step = scrubber.valueAsNumber;
    board.set({
      ...replay,
      table: tableAt(step),
      before: tableAt(step - 1),
      near,
      isLast: step === replay.steps.length,
    });
    onStep?.(step);
    const place = `${turnTitle(replay.boards[step].turn)} · ${t("step-of", { step, steps: replay.steps.length })}`;
    fill(required("caption"), h("small", place), h("br"), step ? describeStep(replay.steps[step - 1]) : t("dealt"));
  }

  scrubber.max = String(replay.steps.length);
  scrubber.addEventListener("input", () => show(scrubber.valueAsNumber));
  required("back").addEventListener("click", () => show(scrubber.valueAsNumber - 1));
  required("forward").addEventListener("click", () => show(scrubber.valueAsNumber + 1));
  show(first);
}
