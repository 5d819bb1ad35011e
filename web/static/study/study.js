// All of the study that needs no server. It is what a downloaded file runs.

/** @import { Branch, Mistake } from "./forms.js" */
import { asked, update, viewing, watch } from "../replay/viewing.js";
import { openBranch } from "./branches.js";
import "./chance_chart.js";
import { showMistake } from "./comparing.js";
import { nameOf } from "./forms.js";
import "./mistakes.js";
import { setPuzzle } from "./puzzles.js";
import "./summary.js";

/** Opens what the address names, once, when it has come. @type {<T>(key: string, all: T[], name: (each: T) => string, open: (each: T) => void) => void} */
function openAsked(key, all, name, open) {
  const found = all.find((each) => name(each) === asked.get(key));
  asked.delete(key);
  if (found) open(found);
}

watch(["study"], () => {
  if (!viewing.study && (viewing.aside?.mistake || viewing.aside?.puzzle)) update({ aside: null });
  if (!viewing.study) return;
  openAsked("mistake", viewing.study.errors, nameOf, (/** @type {Mistake} */ each) => showMistake(each));
  openAsked("puzzle", viewing.study.errors, nameOf, setPuzzle);
});
watch(["branches"], () => {
  if (viewing.branches.length) openAsked("branch", viewing.branches, (/** @type {Branch} */ { id }) => id, openBranch);
});
