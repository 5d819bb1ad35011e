// Tournament pages' controls. Parts of a page are replaced as it changes, so one listener serves all.

import { today } from "../clock.js";
import { ask } from "../asking.js";
import { openDialog } from "../dialog.js";
import { byId, h } from "../dom.js";
import { t } from "../words.js";
import { openEntry, openPlayers } from "./entering.js";
import { openCut, openPasted, openProposal } from "./pairing.js";
import { openReport } from "./reporting.js";
import { api, send } from "./sending.js";

function openClock(title) {
  const minutes = h("input", { type: "number", name: "minutes", min: 0, max: 600, required: true, autofocus: true, "data-number": true });
  openDialog(title, h("form.stack", { "data-send": `${api}/clock` }, h("label", t("minutes-left"), minutes), h("button.primary", t("save"))));
}

async function takeRoundBack(title, { round, question, played }) {
  const choices = [
    [t("void-played", { count: played }), { keep_played: false }],
    [t("keep-played", { count: played }), { keep_played: true }],
  ];
  const chosen = await ask(title, [question], choices);
  if (chosen) send(`${api}/rounds/undo`, { round, ...chosen });
}

const DIALOGS = { pair: () => openProposal(), cut: openCut, paste: openPasted, players: openPlayers, clock: openClock, print: () => print() };

/** A field marked data-number is sent as a number, and those marked data-list as one list. */
function bodyOf(form) {
  const body = {};
  for (const field of form.querySelectorAll("[name]:enabled")) {
    const value = field.type !== "checkbox" || field.checked ? field.value : "";
    const typed = "number" in field.dataset ? Number(value) : value;
    if ("list" in field.dataset) body[field.name] = [...(body[field.name] ?? []), typed].filter((each) => each !== "");
    else if (field.type === "checkbox") body[field.name] = field.checked;
    else body[field.name] = typed;
  }
  return body;
}

const opened = new Map([...document.querySelectorAll("form[data-edits]")].map((form) => [form, bodyOf(form)]));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { send: path, body = "{}", then, confirm: question, dialog, report, entry, unpair } = button?.dataset ?? {};
  if (path && (!question || confirm(question))) send(path, JSON.parse(body), { then });
  if (dialog) DIALOGS[dialog](button.textContent);
  if (report) openReport(JSON.parse(report));
  if (unpair) takeRoundBack(button.textContent, JSON.parse(unpair));
  if (entry) openEntry(JSON.parse(entry));
});

byId("status")?.parentElement.addEventListener("click", ({ target }) => {
  if (target.hash === "#afterwards") byId("afterwards").closest("details").open = true;
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.send) return;
  event.preventDefault();
  const body = { ...JSON.parse(form.dataset.body ?? "{}"), ...bodyOf(form) };
  // Only what was edited, so that another device's change to the rest is not undone.
  const untouched = Object.entries(opened.get(form) ?? {}).filter(([name, value]) => String(value) === String(body[name]));
  for (const [name] of untouched) delete body[name];
  // At a sign-up desk, the next name is being typed before this one has been answered.
  const field = "repeats" in form.dataset && form.querySelector("input");
  if (field) form.reset();
  if (!(await send(form.dataset.send, body, { then: form.dataset.then })) && field) field.value ||= body[field.name];
});

function showOptions() {
  for (const label of document.querySelectorAll("[data-game]")) {
    label.hidden = label.dataset.game !== document.querySelector("[name=game]").value;
    label.control.disabled = label.hidden;
  }
}

document.querySelector("[name=game]")?.addEventListener("change", showOptions);
showOptions();
for (const field of document.querySelectorAll("[data-today]")) field.value = today();
