// What has been entered with no server, and so has not been checked.

import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { describeStep } from "../steps.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { toldItem } from "./notation.js";
import { session, unshown } from "./session.js";
import { saveSheet } from "./sheet.js";
import { standing } from "./sketched_state.js";

/** For when the server is back, and the list would no longer be true. */
export const closeWaiting = () => document.getElementById("waiting") && closeDialog();

export function openWaiting() {
  const [{ last, players }, items] = [/** @type {any} */ (session).desk, unshown()];
  const { taps } = standing(items);
  const entry = (/** @type {any} */ item) =>
    h("li", h(taps.includes(item) || ["undo", "redo"].includes(item.route) ? "span" : "s", toldItem(item, players)));
  openDialog(
    t("waiting-title"),
    h("p", t("waiting-help")),
    h("p.quiet", h("span.tag.good", t("latest-step")), " ", last ? describeStep(last) : t("set-up")),
    h("ol.queued", { id: "waiting" }, items.map(entry)),
    action(t("save-sheet"), saveSheet),
  );
}
