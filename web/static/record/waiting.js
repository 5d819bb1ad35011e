// What has been entered with no server, and so has not been checked.

/** @import { OutboxItem } from "./sketched_state.js" */
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { describeStep } from "../steps.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { toldItem } from "./notation.js";
import { recorderState } from "./recorder_state.js";
import { unshown } from "./session.js";
import { saveSheet } from "./sheet.js";
import { standing } from "./sketched_state.js";

/** Closes the list of waiting taps, which is no longer true once the server is back. */
export const closeWaiting = () => document.getElementById("waiting") && closeDialog();

export function openWaiting() {
  const [{ last, players }, items] = [recorderState(), unshown()];
  const { taps } = standing(items);
  const entry = (/** @type {OutboxItem} */ item) =>
    h("li", h(taps.includes(item) || ["undo", "redo"].includes(item.route) ? "span" : "s", toldItem(item, players)));
  openDialog(
    t("waiting-title"),
    h("p", t("waiting-help")),
    h("p.quiet", h("span.tag.good", t("latest-step")), " ", last ? describeStep(last) : t("set-up")),
    h("ol.queued", { id: "waiting" }, items.map(entry)),
    action(t("save-sheet"), saveSheet),
  );
}
