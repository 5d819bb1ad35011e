// Starts a trial of the list in the deck builder, and shows its figures as they come.

import { listed } from "../deck.js";
import { embedded, fill, h } from "../dom.js";
import { keep, recall } from "../kept.js";
import { required } from "../required.js";
import { address, call, showProblems } from "../server.js";
import { t } from "../words.js";

const POLL_MS = 1000;
const [place, saved] = [required("trial"), embedded("deck")];
const NAME = `trial:${location.pathname}`;
let latest = "";

/** Polls for a trial's figures, which the server sends as HTML, and shows them. @param {string} id */
async function follow(id) {
  const answer = await fetch(address(`/_ui/trials/${id}`)).catch(() => null);
  const text = await answer?.text();
  if (id !== latest) return;
  if (answer?.status === 404) {
    keep(NAME, null);
    return fill(place, showProblems(JSON.parse(text ?? "").problems));
  }
  if (answer?.ok) {
    const { body } = new DOMParser().parseFromString(text ?? "", "text/html");
    const isOver = !body.querySelector("progress");
    fill(place.firstElementChild, [...body.children]);
    place.lastElementChild?.toggleAttribute("hidden", isOver);
    if (isOver) return keep(NAME, null);
  }
  setTimeout(follow, POLL_MS, id);
}

const cancel = () => latest && call(`/_ui/trials/${latest}/cancel`, {});

/** @param {string} id */
function show(id) {
  latest = id;
  keep(NAME, id);
  fill(place, h(".stack"), h("button", { onclick: cancel }, t("cancel")));
  follow(id);
}

async function start() {
  await cancel();
  const { ok, body } = await call("/_ui/trials", { ...listed(), id: saved.id, version: saved.version });
  if (ok) return show(body.id);
  latest = "";
  return fill(place, showProblems(body.problems));
}

required("start-trial").addEventListener("click", start);
if (recall(NAME)) show(recall(NAME)); // It has gone on while this page was closed.
