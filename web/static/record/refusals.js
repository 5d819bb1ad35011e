// A line that the server would not take. It is never dropped unless the scorer says so.

import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { showProblem } from "../server.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { lineInput, offeredLines } from "./line_input.js";
import { saveSheet } from "./palette.js";
import { itemFor, outbox, redraw, session } from "./session.js";

export function openRefusal() {
  const [item, ...waiting] = outbox.items;
  const { refusal } = item;
  const instead = (items) => () => {
    closeDialog();
    outbox.resolve(items().map((each) => ({ ...each, unchecked: item.unchecked })), session.desk.head);
    redraw();
  };
  const isStale = refusal.code === "stale-head";
  const lacksRights = [401, 403].includes(refusal.status);
  // A slip of the finger needs only a yes or a no. A line typed blind needs the means to mend it.
  const isSlip = !item.unchecked && !waiting.length && !isStale && !lacksRights;
  const editor = item.line && !isSlip && !isStale && !lacksRights && lineInput(offeredLines, item.line);
  const isAction = /^[AB] /i.test(item.line ?? "");
  const stood = () => [item.body.action ? { ...item, body: { ...item.body, stood: true } } : itemFor(item.line.replace(/(\s+#.*)?$/, " !$1"))];
  const typed = () => itemFor(editor.input.value);

  const dialog = openDialog(
    t(refusal.breaches ? "breach-title" : "refused-title"),
    h("p", h("code", item.line ?? item.label)),
    isStale ? showProblem({ message: t("behind") }) : (refusal.breaches ?? [refusal]).map((problem) => showProblem(problem)),
    isStale && session.desk.last && h("p.quiet", session.desk.last.caption),
    editor?.element,
    h(
      ".actions",
      refusal.breaches && item.line && action(t("stood"), instead(stood), { class: ["primary"] }),
      (isStale || lacksRights) && !item.head && action(t("send-again"), instead(() => [item])),
      editor && [action(t("send-again"), instead(() => [typed()])), action(t("insert-missing"), instead(() => [typed(), item]))],
      editor && isAction && action(t("keep-unfit"), instead(() => [itemFor(`~ ${item.line}`)])),
      action(t(isSlip ? "cancel" : "discard"), instead(() => [])),
      !isSlip && action(t("save-sheet"), saveSheet),
    ),
    waiting.length > 0 && [h("h3", t("waiting-after")), h("ol.queued", waiting.map((each) => h("li", each.line ?? each.label)))],
  );
  dialog.addEventListener("close", () => {
    if (isSlip && outbox.refused?.key === item.key) outbox.resolve([], session.desk.head);
    redraw();
  });
}
