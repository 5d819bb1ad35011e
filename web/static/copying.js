// Text to pass on. A page on plain HTTP has no clipboard, so the text is always there to select.

import { fill, h } from "./dom.js";
import { t } from "./words.js";

/** @type {(text: string, label: string, rows?: number) => HTMLElement} */
export function copyable(text, label, rows = 3) {
  const field = h("textarea", { rows, readonly: true, "aria-label": label, onfocus: () => field.select() }, text);
  const state = h("span.quiet", { role: "status" });
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => fill(state, t("copied")),
      () => field.focus(),
    );
  const share = () => navigator.share({ text }).catch(() => null); // It is refused if the reader cancels.
  return h(
    ".stack",
    field,
    h(
      ".actions.off-paper",
      navigator.clipboard && h("button", { type: "button", onclick: copy }, t("copy-text")),
      "share" in navigator && h("button", { type: "button", onclick: share }, t("share")),
      state,
    ),
  );
}
