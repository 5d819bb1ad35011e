// Merging a venue's event into this log: a preview, in which new names are matched to players here.

/** @import { NewcomerJson } from "#server" */
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { required } from "../required.js";
import { call, showProblems, showWarning } from "../server.js";
import { run } from "../upkeep.js";
import { t } from "../words.js";

/** @type {(newcomer: NewcomerJson, league: Record<string, string>) => HTMLElement} */
function choice({ id, name, likeliest, is_sure }, league) {
  const byName = Object.keys(league).sort((a, b) => league[a].localeCompare(league[b]));
  const others = [...byName.filter((each) => each === likeliest), ...byName.filter((each) => each !== likeliest)];
  const option = (/** @type {string} */ value) =>
    h("option", { value, selected: is_sure && value === likeliest }, t("merge-same", { name: league[value] }));
  const hint = likeliest && !is_sure && h("span.tag", t("merge-perhaps", { name: league[likeliest] }));
  return h(
    "label",
    h("span", h("bdi", name), " ", hint),
    h("select", { name: id }, h("option", { value: "" }, t("merge-new")), others.map(option)),
  );
}

/** @param {File} file */
async function preview(file) {
  const title = t("merge-event");
  openDialog(title, h("p", t("working")));
  const { ok, body } = await call("/_ui/upkeep/event/preview", file, { seconds: 600 });
  if (!ok) return openDialog(title, showProblems(body.problems));
  const { merged, events, known, newcomers, league, decks } = body;
  const isNew = merged.events || merged.photos || merged.keys;
  if (!isNew) return openDialog(title, h("p", t("merge-nothing")), merged.warnings.map(showWarning));
  /** @type {(code: string, names: string[]) => unknown} */
  const listed = (code, names) => names.length > 0 && h("p", t(code, { count: names.length, names: names.join(", ") }));
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const chosen = [...new FormData(/** @type {HTMLFormElement} */ (event.target))].filter(([, into]) => into);
    closeDialog();
    run({ route: "event", query: Object.fromEntries(chosen) }, file);
  }
  return openDialog(
    title,
    h("strong", t("merge-matches", merged)),
    listed("merge-events", events),
    listed("merge-known", known),
    listed("merge-decks", decks),
    merged.warnings.map(showWarning),
    h(
      "form.stack",
      { onsubmit },
      newcomers.length > 0 && h("p", t("merge-newcomers")),
      newcomers.map((/** @type {NewcomerJson} */ each) => choice(each, league)),
      h("button.primary", t("merge-do")),
    ),
  );
}

required("upkeep").addEventListener("click", ({ target }) => {
  if (/** @type {Element} */ (target).id !== "merge-event") return;
  const picker = h("input", { type: "file", onchange: () => picker.files[0] && preview(picker.files[0]) });
  picker.click();
});
