// A player's own page: their devices, and noticing a new pairing or a match to confirm.

import { copyable } from "../copying.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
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

/** @param {HTMLElement} button */
function renameDevice({ dataset }) {
  const name = h("input", { value: dataset.name, maxlength: 100, required: true, autofocus: true });
  const refused = h("div", { role: "alert" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const { ok, body } = await call(`/api/me/devices/${dataset.rename}/name`, { name: name.value });
    if (ok) location.reload();
    else fill(refused, showProblem(body));
  };
  const fields = [h("label", t("device-name"), name), refused, h("button.primary", t("save"))];
  openDialog(t("rename-device"), h("form.stack", { onsubmit }, fields));
}

/** Reloads the page if something new is due, unless a dialog or a menu is open. */
async function look() {
  if (document.hidden) return;
  const { ok, body } = await call("/_ui/me/version", undefined, { seconds: 5 });
  const isBusy = document.querySelector("dialog, select:focus");
  if (ok && body.due !== due && !isBusy) location.reload();
}

for (const time of required("devices").querySelectorAll("time")) {
  const used = new Date(Number(time.dataset.ms));
  time.textContent = used.toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
}
for (const button of document.querySelectorAll("button")) {
  if (button.dataset.rename) button.addEventListener("click", () => renameDevice(button));
}
required("add-device").addEventListener("click", addDevice);
document.addEventListener("visibilitychange", look);
setInterval(look, POLL_MS);
