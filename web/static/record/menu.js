// The recorder's menu, and the dialogs that are reached only from it.

import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { quoted, seatingForm, unquoted } from "../seating.js";
import { address, call, showProblem } from "../server.js";
import { t, term, verbName } from "../words.js";
import { openAdjusting } from "./adjusting.js";
import { action } from "./buttons.js";
import { openSteps, preview } from "./correcting.js";
import { lineInput, offeredLines } from "./line_input.js";
import { saveSheet } from "./palette.js";
import { send, session, setting } from "./session.js";

function sending(line) {
  closeDialog();
  send(line);
}

const form = (onsubmit, ...content) =>
  h("form.stack", { onsubmit: (event) => (event.preventDefault(), onsubmit()) }, content);

function openNote() {
  const text = h("textarea", { rows: 3, maxlength: 2000, required: true, autofocus: true, "aria-label": t("note") });
  openDialog(t("note"), form(() => sending(`# ${quoted(text.value)}`), text, h("button.primary", t("send"))));
}

function openTyping() {
  const { element, input } = lineInput(offeredLines);
  openDialog(t("type-line"), form(() => input.value.trim() && sending(input.value), element, h("button.primary", t("send"))));
  input.focus();
}

function openFinish() {
  const { players, first, acting } = session.desk;
  const reason = h("select", setting.reasons.map((each) => h("option", { value: each }, term(each))));
  const report = (label, outcome, why) => action(label, () => sending(`result: ${outcome} ${why ?? reason.value}`));
  const concede = (seat) => {
    const label = t("concedes", { player: players[seat] });
    return first ? action(label, () => sending(`${seat} concede`)) : report(label, seat === "A" ? "B" : "A", "concession");
  };
  const canStall = first && setting.verbs.some(({ name }) => name === "stalemate");
  openDialog(
    t("finish"),
    h(".pair", concede("A"), concede("B"), canStall && action(verbName("stalemate"), () => sending(`${acting} stalemate`))),
    h("h3", t("stop-logging")),
    h("label", t("reason"), reason),
    h(".pair", [..."AB"].map((seat) => report(t("won", { player: players[seat] }), seat)), report(t("drawn"), "draw"), report(t("double-loss"), "double-loss")),
  );
}

function openDetails() {
  const { header, options, head } = session.desk;
  const seating = seatingForm(setting, header, options);
  const names = [..."AB"].map((seat) => [seat, h("input", { value: unquoted(header[seat]), required: true, maxlength: 100 })]);
  const first = h("select", [header.first ? null : "", "A", "B"].map((seat) => seat !== null && h("option", { selected: seat === header.first }, seat)));
  const place = h(".stack", { role: "status" });
  const save = async () => {
    const read = await seating.read().catch((problems) => void fill(place, problems.map((problem) => showProblem(problem))));
    if (!read) return;
    const plain = (key, value) => (key.startsWith("deck") ? value : unquoted(value));
    const values = [...names.map(([seat, input]) => [seat, quoted(input.value.trim())]), ["first", first.value], ...read];
    const listed = (key) => key.startsWith("size") && read.some(([other, value]) => other === key.replace("size", "deck") && value);
    const lines = values.filter(([key, value]) => plain(key, value) !== plain(key, header[key] ?? "") && !listed(key)).map(([key, value]) => `${key}: ${value}`);
    if (String(seating.options()) !== String(options)) lines.push("option:", ...seating.options().map((option) => `option: ${option}`));
    if (lines.length) await preview(place, head, lines.map((amend) => ({ amend })), { unlessClean: true });
    else closeDialog();
  };
  const people = h(".pair", names.map(([seat, input]) => h("label", t("player-name", { seat }), input)), h("label", t("first"), first));
  openDialog(t("details"), form(save, people, seating.element, h("button.primary", t("save")), place));
}

async function openLinks() {
  const path = `/api/matches/${setting.id}/links`;
  const { ok, body } = await call(path);
  const then = (route) => () => call(route, {}).then(openLinks);
  const entry = (link) =>
    h(".stack", h("img.qr", { src: link.qr, alt: t("link-qr") }), h("p.address", link.url), action(t("link-revoke"), then(`${path}/${link.id}/revoke`)));
  openDialog(t("links"), h("p.quiet", t("links-help")), ok ? body.links.map(entry) : showProblem(body), action(t("link-new"), then(path), { class: ["primary"] }));
}

export function openMenu(flip) {
  const link = (label, href, more) => h("a.button", { href, ...more }, label);
  const other = document.documentElement.lang === "ja" ? "en" : "ja";
  openDialog(
    t("menu"),
    h(
      ".menu",
      action(t("steps"), () => openSteps()),
      action(t("fix-table"), () => openAdjusting()),
      action(t("note"), openNote),
      action(t("finish"), openFinish),
      action(t("details"), openDetails),
      action(t("type-line"), openTyping),
      action(t("flip"), () => (closeDialog(), flip())),
      action(t("save-sheet"), saveSheet),
      setting.organiser && action(t("links"), openLinks),
      link(t("open-replay"), address(`/matches/${setting.id}`)),
      link(t("all-matches"), address("/")),
      link(t("other-language"), `?lang=${other}`, { lang: other }),
    ),
  );
}
