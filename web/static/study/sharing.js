// Shows this page's address for passing on. A page on plain HTTP has no clipboard, so it is text to copy.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { button } from "./aside.js";

export function openSharing() {
  const url = location.href;
  const field = h(
    "textarea",
    { rows: 4, readonly: true, "aria-label": t("share-line"), onfocus: () => field.select() },
    url,
  );
  const share = () => navigator.share({ url }).catch(() => null); // It is refused if the reader cancels.
  openDialog(t("share-line"), h("p", t("share-help")), field, "share" in navigator && button(t("share"), share, true));
}
