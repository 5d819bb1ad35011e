// The deck builder's questions to the engine: which swap, which hands to keep, and a trial.

import { listed, swapCards } from "../deck.js";
import { openDialog } from "../dialog.js";
import { embedded, fill, h } from "../dom.js";
import { keep, recall } from "../kept.js";
import { required } from "../required.js";
import { call, showProblems } from "../server.js";
import { t } from "../words.js";
import { follower } from "./following.js";
import { fetchPart, showPart } from "./fragments.js";

const [advice, trial, saved] = [required("advice"), required("trial"), embedded("deck")];
const NAME = `trial:${location.pathname}`;
const follow = follower(trial, (id) => keep(NAME, id));
const deck = () => ({ ...listed(), id: saved.id, version: saved.version });
let asked = 0;

/** @param {string} question @param {object} [more] Is given when the same question is asked again. */
async function ask(question, more) {
  const number = ++asked;
  if (!more) fill(advice, h("progress", { "aria-label": t("engine-asked") }));
  const { parts } = await fetchPart(`/_ui/trials/${question}`, { ...deck(), ...more });
  if (number === asked) showPart(advice, parts);
}

/** @param {string[][]} swaps */
async function start(swaps) {
  const { ok, body } = await call("/_ui/trials", { ...deck(), swaps });
  if (!ok) return openDialog(t("not-done"), showProblems(body.problems));
  await follow(body.id);
  trial.scrollIntoView({ block: "nearest" });
}

/** Changes the list, which may be far up the page, and says so here. @param {Element} row */
function makeSwap(row) {
  const [leaving, entering] = swapIn(row);
  swapCards(leaving, entering);
  const undo = h("button", { onclick: () => swapCards(entering, leaving) }, t("swap-undo"));
  fill(
    advice,
    h(".heading", h("b", { role: "status" }, t("swap-made", { swap: row.firstElementChild?.textContent })), undo),
  );
}

/** @param {Element} row */
const swapIn = (row) => ["leaving", "entering"].map((name) => row.getAttribute(`data-${name}`) ?? "");

advice.addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement} */ (target).closest("button");
  const { swap, card } = button?.dataset ?? {};
  const row = button?.closest("li");
  if (swap === "all") start([...advice.querySelectorAll("li")].map(swapIn));
  if (row && swap === "try") start([swapIn(row)]);
  if (row && swap === "make") makeSwap(row);
  if (!button || !card) return;
  button.setAttribute("aria-pressed", String(button.getAttribute("aria-pressed") !== "true"));
  const hand = [...advice.querySelectorAll("[aria-pressed=true]")].map((each) => each.getAttribute("data-card") ?? "");
  ask("hands", { hand });
});

// An answer is about the list as it was.
addEventListener("listchange", () => {
  asked++;
  fill(advice);
});
required("ask-swaps").addEventListener("click", () => ask("swaps"));
document.getElementById("ask-hands")?.addEventListener("click", () => ask("hands"));
required("start-trial").addEventListener("click", () => start([]));
if (recall(NAME)) follow(recall(NAME));
