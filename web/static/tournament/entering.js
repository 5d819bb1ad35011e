// Entering many players at once, and changing one player's name or deck.

import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { previewingPlayers } from "../previews.js";
import { address, call, showProblem } from "../server.js";
import { openUpload } from "../upload.js";
import { t } from "../words.js";
import { settings } from "./live.js";
import { api, send } from "./sending.js";

export function openPlayers(title) {
  const store = async (upload) => {
    const refused = h(".stack");
    await send(`${api}/players`, upload, { refused });
    return refused;
  };
  openUpload(title, { help: t(settings.leader ? `players-help-${settings.leader}` : "players-help"), table: "players" }, previewingPlayers(store));
}

export function openEntry(entry) {
  const [name, archetype, tantou] = ["name", "archetype", "leader"].map((key) => h("input", { value: entry[key], maxlength: 100 }));
  const list = h("textarea", { rows: 6, spellcheck: "false" }, entry.list);
  const verdict = h(".stack", { role: "status" });
  // The tantou comes last, so that problems keep the list's line numbers.
  const typed = () => list.value + (tantou.value.trim() && `\n${settings.leader}: ${tantou.value}`);
  const check = async () => {
    const text = typed();
    const { ok, body } = list.value.trim() ? await call("/api/decks/check", { game: settings.game, text }) : {};
    if (text !== typed()) return;
    const count = body?.cards?.reduce((sum, card) => sum + card.count, 0);
    const lines = list.value.split("\n").length;
    const cards = h("a", { href: address(`/cards/${settings.game}`), target: "_blank" }, t("add-missing-card"));
    fill(
      verdict,
      ok && !body.problems.length && h("strong", t("deck-legal", { count })),
      body?.problems.map((problem) => showProblem({ ...problem, line: problem.line > lines ? null : problem.line })),
      body?.problems.some(({ code }) => code === "unknown-card") && cards,
    );
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const changes = { name: name.value, archetype: archetype.value, ...(settings.leader && { [settings.leader]: tantou.value }), list: list.value };
    // Only what was edited, so that another device's change to the rest is not undone.
    const edited = Object.entries(changes).filter(([key, value]) => value !== entry[key === settings.leader ? "leader" : key]);
    send(`${api}/entries/${entry.id}`, Object.fromEntries(edited), { refused: verdict });
  };
  list.addEventListener("input", check);
  tantou.addEventListener("input", check);
  const fields = [
    h("label", t("entry-name"), name),
    h(".pair", h("label", t("archetype"), archetype), settings.leader && h("label", t(`${settings.leader}-field`), tantou)),
    h("label", t("deck-list"), list),
    h("small", t("list-never-blocks")),
  ];
  openDialog(entry.name, h("form.stack", { onsubmit }, fields, h("button.primary", t("save")), verdict));
  check();
}
