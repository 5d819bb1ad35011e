// All of the study that needs no server. It is what a downloaded file runs.

/** @import { MistakeJson, VariationJson } from "#server" */
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { mistakes, replayData, review, variations } from "../replay/replay_data.js";
import { asked, update, viewing, watch } from "../replay/viewing.js";
import { t } from "../words.js";
import "./advice.js";
import { openBranch } from "./branches.js";
import "./chance_chart.js";
import { choiceName, isSameChoice } from "./choice_names.js";
import { showMistake } from "./comparing.js";
import { setPuzzle } from "./puzzles.js";
import "./summary.js";

/** Opens the mistake that the address names, once. @type {(key: string, open: (mistake: MistakeJson) => void) => void} */
function openAskedMistake(key, open) {
  const name = asked.get(key);
  if (name === null) return;
  asked.delete(key);
  const errors = mistakes();
  const found = errors.find((each) => isSameChoice(choiceName(each, replayData().anchors), name));
  if (found) {
    update({ isStepping: false }); // Leaving it then leads to the summary.
    return open(found);
  }
  update({ aside: null });
  openDialog(t("no-longer-mistake"), h("p", t("no-longer-mistake-help")));
}

watch(["study"], () => {
  if (!review() && (viewing.aside?.mistake || viewing.aside?.puzzle)) update({ aside: null });
  if (!review()) return;
  openAskedMistake("mistake", showMistake);
  openAskedMistake("puzzle", (mistake) => (mistake.wantsHand ? showMistake : setPuzzle)(mistake));
});
watch(["branches"], () => {
  if (!variations().length) return;
  const found = variations().find(({ id }) => id === asked.get("branch"));
  asked.delete("branch");
  if (found) openBranch(found);
});
