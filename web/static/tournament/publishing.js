// Has the engine review a zip's matches before the zip is downloaded.

import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { call, showProblems } from "../server.js";
import { t } from "../words.js";

const POLL_MS = 1000;

/** @param {HTMLFormElement} form */
async function publish(form) {
  const query = {
    id: String(new FormData(form).get("id") ?? ""),
    season: String(new FormData(form).get("season") ?? ""),
  };
  const ask = (done = 0) => call("/_ui/tournaments/published/reviews", undefined, { query: { ...query, done } });
  let { ok, body } = await ask();
  if (ok && body.done === body.total) return form.submit();
  const state = h(".stack", { role: "status" });
  const download = () => {
    dialog.close();
    form.submit();
  };
  const dialog = openDialog(t("reviewing-title"), state, ok && h("button", { onclick: download }, t("download-now")));
  while (dialog.open) {
    if (!ok) return fill(state, showProblems(body.problems));
    if (body.done === body.total) return download();
    const label = t("reviewing", body);
    fill(state, h("p", label), h("progress", { value: body.done, max: body.total, "aria-label": label }));
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    ({ ok, body } = await ask(body.done));
  }
}

for (const form of document.forms) {
  if (!("publishes" in form.dataset)) continue;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return; // A double tap downloads one zip.
    form.ariaBusy = "true";
    await publish(form);
    form.ariaBusy = null;
  });
}
