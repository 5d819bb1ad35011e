// Starts a trial of the list in the deck builder, and shows its figures as they come.

import { listed } from "../deck.js";
import { embedded, fill, h } from "../dom.js";
import { required } from "../required.js";
import { address, call, showProblems } from "../server.js";
import { t } from "../words.js";

const POLL_MS = 1000;
const [place, saved] = [required("trial"), embedded("deck")];
let latest = "";

/** The server draws it, as it does every other figure. @param {string} id */
async function follow(id) {
  const answer = await fetch(address(`/_ui/trials/${id}`)).catch(() => null);
  const text = await answer?.text();
  if (id !== latest) return;
  if (answer?.status === 404) return fill(place, showProblems(JSON.parse(text ?? "").problems));
  if (answer?.ok) {
    const { body } = new DOMParser().parseFromString(text ?? "", "text/html");
    const isOver = !body.querySelector("progress");
    fill(place.firstElementChild, [...body.children]);
    place.lastElementChild?.toggleAttribute("hidden", isOver);
    if (isOver) return;
  }
  setTimeout(follow, POLL_MS, id);
}

async function start() {
  const { ok, body } = await call("/_ui/trials", { ...listed(), id: saved.id, version: saved.version });
  latest = ok ? body.id : "";
  if (!ok) return fill(place, showProblems(body.problems));
  const cancel = () => call(`/_ui/trials/${body.id}/cancel`, {});
  fill(place, h(".stack"), h("button", { onclick: cancel }, t("cancel")));
  return follow(body.id);
}

required("start-trial").addEventListener("click", start);
