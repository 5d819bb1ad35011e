// What has been entered with no server, and so has not been checked.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { describeStep } from "../steps.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { toldItem } from "./notation.js";
import { session, unshown } from "./session.js";
import { saveSheet } from "./sheet.js";
import { standing } from "./sketched_desk.js";

export function openWaiting() {
  const [{ last, players }, items] = [/** @type {any} */ (session).desk, unshown()];
  const { taps } = standing(items);
  const entry = (/** @type {any} */ item) =>
    h("li", h(taps.includes(item) || ["undo", "redo"].includes(item.route) ? "span" : "s", toldItem(item, players)));
  openDialog(
    t("waiting-title"),
    h("p", t("waiting-help")),
    h("p.quiet", h("span.tag.good", t("latest-step")), " ", last ? describeStep(last) : t("set-up")),
    h("ol.queued", items.map(entry)),
    action(t("save-sheet"), saveSheet),
  );
}
