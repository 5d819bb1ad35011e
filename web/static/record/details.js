// The players, decks and event of a match that has begun.

import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { quoted, seatingForm, unquoted } from "../seating.js";
import { showProblems } from "../server.js";
import { t } from "../words.js";
import { form } from "./buttons.js";
import { preview } from "./correcting.js";
import { session, setting } from "./session.js";

/** The header lines for those values, each [key, value], that differ from the match's. */
function changedLines(header, values) {
  const plain = (key, value) => (key.startsWith("deck") ? value : unquoted(value));
  const given = Object.fromEntries(values);
  const hasList = (key) => key.startsWith("size") && given[key.replace("size", "deck")];
  return values
    .filter(([key, value]) => plain(key, value) !== plain(key, header[key] ?? "") && !hasList(key))
    .map(([key, value]) => `${key}: ${value}`);
}

export function openDetails() {
  const { header, options, head } = session.desk;
  const seating = seatingForm(setting, header, options);
  const names = [..."AB"].map((seat) => [
    seat,
    h("input", { value: unquoted(header[seat]), required: true, maxlength: 100 }),
  ]);
  const seats = header.first ? ["A", "B"] : ["", "A", "B"];
  const first = h(
    "select",
    seats.map((seat) => h("option", { value: seat, selected: seat === header.first }, session.desk.players[seat] ?? "")),
  );
  const place = h(".stack", { role: "status" });
  const refuse = (problems) => {
    fill(place, showProblems(problems)).scrollIntoView({ block: "nearest" });
  };
  const save = async () => {
    const read = await seating.read().catch(refuse);
    if (!read) return;
    const players = names.map(([seat, input]) => [seat, quoted(input.value.trim())]);
    const lines = changedLines(header, [...players, ["first", first.value], ...read]);
    if (String(seating.options()) !== String(options))
      lines.push("option:", ...seating.options().map((option) => `option: ${option}`));
    if (lines.length)
      await preview(
        place,
        head,
        lines.map((amend) => ({ amend })),
        { unlessClean: true },
      );
    else closeDialog();
  };
  const people = h(
    ".pair",
    names.map(([, input], at) => h("label", t("player-name", { number: at + 1 }), input)),
    h("label", t("first"), first),
  );
  const fields = form(save, people, seating.element, place, h("button.primary", t("save")));
  fields.addEventListener("input", () => fill(place)); // A preview holds only for what was previewed.
  openDialog(t("details"), fields);
}
