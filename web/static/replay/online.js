// What the replay page adds where there is a server: the chart, and writing notes.

import { closeDialog, openDialog } from "../dialog.js";
import { byId, fill, h } from "../dom.js";
import { showProblem, writer } from "../server.js";
import { t } from "../words.js";
import "../posting.js";
import "../study/online.js";
import "../video/following.js";
import "./charts.js";
import "./confirming.js";
import { refresh } from "./following.js";
import "./heading.js";
import "./replay.js";
import "./revealing.js";
import "./sharing.js";
import { viewing } from "./viewing.js";

const { id } = viewing.story;
const write = writer();

function openNotes() {
  const { step, story } = viewing;
  const refused = h("div", { role: "alert" });
  const change = async (route, more) => {
    const { head } = story;
    const { ok, body } = await write(`/api/matches/${id}/${route}`, { head, step, ...more });
    if (ok) closeDialog(); // At once, or a second tap would write it again.
    else fill(refused, body.problems.map((problem) => showProblem(problem)));
    await refresh();
  };
  const text = h("textarea", { rows: 3, maxlength: 2000, required: true, autofocus: true });
  const onsubmit = (event) => {
    event.preventDefault();
    change("notes", { text: text.value });
  };
  const written = (note, index) =>
    h(".heading", h("p.note", note), h("button", { onclick: () => change("notes/erase", { index }) }, t("note-erase")));
  openDialog(
    t(step ? "note-on" : "note-on-match", { step }),
    (story.steps[step - 1] ?? story).notes.map(written),
    h("form.stack", { onsubmit }, h("label", t("note-new"), text), h("small", t("note-is-open")), refused, h("button.primary", t("save"))),
  );
}

byId("note")?.addEventListener("click", openNotes);
