// One modal dialog at a time.

import { h } from "./dom.js";
import { isSettling, showSettling } from "./double_tap_guard.js";
import { t } from "./words.js";

export function closeDialog() {
  const dialog = document.querySelector("dialog:not(.asking)");
  dialog?.close();
  dialog?.remove();
}

export function openDialog(title, ...content) {
  closeDialog();
  let isTypedIn = false; // Then a stray tap outside must not throw it away.
  const dialog = h(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      onclose: () => dialog.remove(),
      oninput: ({ target }) => (isTypedIn ||= target.matches("input:not([type=search]), textarea")),
      onclick: (event) => event.target === dialog && !isTypedIn && !isSettling(dialog) && dialog.close(),
    },
    h(
      ".stack",
      h(
        "header",
        h("h2", { id: "dialog-title" }, title),
        h("button", { type: "button", onclick: closeDialog }, t("close")),
      ),
      content,
    ),
  );
  showSettling(dialog);
  return dialog;
}
