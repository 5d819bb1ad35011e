// A player's own page: adding a device, and noticing a new pairing or a match to confirm.

import { copyable } from "../copying.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { required } from "../required.js";
import { call, showProblem } from "../server.js";
import { t } from "../words.js";

const POLL_MS = 5000;
const { due } = required("due").dataset;

async function addDevice() {
  const { ok, body } = await call("/api/me/devices", {});
  const shown = () => [
    h("p", t("add-device-help", body)),
    h("img.qr", { src: body.qr, alt: t("add-device") }),
    copyable(body.url, t("add-device"), 2),
  ];
  openDialog(t("add-device"), ok ? shown() : showProblem(body));
}

/** It waits while a dialog is open, or something is being chosen. */
async function look() {
  if (document.hidden) return;
  const { ok, status, body } = await call("/_ui/me/pulse", undefined, { seconds: 5 });
  const isBusy = document.querySelector("dialog, select:focus");
  if ((status === 401 || (ok && body.due !== due)) && !isBusy) location.reload();
}

required("add-device").addEventListener("click", addDevice);
document.addEventListener("visibilitychange", look);
setInterval(look, POLL_MS);
