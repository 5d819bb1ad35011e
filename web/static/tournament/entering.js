// Entering many players at once, and one player's deck.

import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { call, showProblem, showWarning } from "../server.js";
import { openUpload } from "../upload.js";
import { t } from "../words.js";
import { settings } from "./live.js";
import { api, send } from "./sending.js";

export function openPlayers(title) {
  openUpload(title, { help: t("players-help") }, async (upload) => {
    const refused = h(".stack");
    const answer = await send(`${api}/players`, upload, { refused });
    if (answer?.warnings.length) openDialog(title, answer.warnings.map(showWarning));
    return refused;
  });
}

export function openEntry(entry) {
  const archetype = h("input", { value: entry.archetype, maxlength: 100 });
  const list = h("textarea", { rows: 8, spellcheck: "false" }, entry.list);
  const verdict = h(".stack", { role: "status" });
  const check = async () => {
    const text = list.value;
    const { ok, body } = text.trim() ? await call("/api/decks/check", { game: settings.game, text }) : {};
    if (text !== list.value) return;
    const count = body?.cards?.reduce((sum, card) => sum + card.count, 0);
    fill(verdict, ok && !body.problems.length && h("strong", t("deck-legal", { count })), body?.problems.map((problem) => showProblem(problem)));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    send(`${api}/entries`, { name: entry.name, archetype: archetype.value, list: list.value }, { refused: verdict });
  };
  list.addEventListener("input", check);
  const fields = [h("label", t("archetype"), archetype), h("label", t("deck-list"), list), h("small", t("list-never-blocks"))];
  openDialog(entry.name, h("form.stack", { onsubmit }, fields, h("button.primary", t("save")), verdict));
  check();
}
