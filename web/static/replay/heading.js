// Keeps the names, the occasion and the organiser's form in step with a match that is followed.

import { replayData } from "./replay_data.js";
import { watch } from "./viewing.js";

const stateOf = () => JSON.stringify([replayData().players, replayData().occasion]);
let drawn = stateOf();

async function redraw() {
  const form = document.getElementById("void");
  if (form?.dataset.body) {
    form.dataset.body = JSON.stringify({ ...JSON.parse(form.dataset.body), head: replayData().head });
  }
  const state = stateOf();
  const answer = state === drawn ? null : await fetch(location.href).catch(() => null);
  if (!answer?.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const parts = page.querySelectorAll("[data-follows]");
  document.querySelectorAll("[data-follows]").forEach((part, at) => {
    part.replaceChildren(...parts[at].childNodes);
  });
  document.title = page.title;
  drawn = state;
}

watch(["story"], redraw);
