// One modal dialog at a time.

import { h } from "./dom.js";
import { t } from "./words.js";

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

export function openDialog(title, ...content) {
  closeDialog();
  const dialog = h(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    h(
      ".stack",
      h("header", h("h2", { id: "dialog-title" }, title), h("button", { type: "button", onclick: closeDialog }, t("close"))),
      content,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
