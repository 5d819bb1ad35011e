// The next round before it is stored: a preview in which any two players can change places.

import { openDialog } from "../dialog.js";
import { fill, h, keepingFocus } from "../dom.js";
import { call, showProblems, showWarning } from "../server.js";
import { openUpload } from "../upload.js";
import { t } from "../words.js";
import { redraw } from "./live.js";
import { api, send } from "./sending.js";

/** The page is brought up to date too, since it has the names of the players in the answer. */
const check = async (asked) => (await Promise.all([call(`${api}/rounds/check`, asked), redraw()]))[0];

function labelOf(player) {
  if (!player) return t("bye");
  const { name, points } = document.querySelector(`[data-player="${player}"]`).dataset;
  return [h("bdi", name), Boolean(points) && h("small", t("entry-points", { points: Number(points) }))];
}

const STAGES = { 1: "stage-final", 2: "stage-semi-finals", 4: "stage-quarter-finals" };

function showPreview({ round, cut, pairs, warnings }) {
  const list = h(".proposed");
  const notes = h(".stack", { role: "status" }, warnings.map(showWarning));
  let picked = null;
  const onPick = async (place) => {
    const first = picked;
    picked = first ? null : place;
    if (first) [pairs[first[0]][first[1]], pairs[place[0]][place[1]]] = [pairs[place[0]][place[1]], pairs[first[0]][first[1]]];
    keepingFocus(draw);
    if (!first) return;
    const { ok, body } = await check({ pairs, top: Number(cut) });
    fill(notes, ok ? body.warnings.map(showWarning) : showProblems(body.problems));
  };
  const seat = (place) => {
    const attributes = { "aria-pressed": String(String(picked) === String(place)), "data-focus": String(place) };
    return h("button", { ...attributes, onclick: () => onPick(place) }, labelOf(pairs[place[0]][place[1]]));
  };
  const draw = () => {
    let table = 0;
    fill(list, pairs.map(([a, b], at) => [h("b", a && b ? String(++table) : "–"), seat([at, 0]), seat([at, 1])]));
  };
  draw();
  const store = () => send(`${api}/rounds`, { round, cut, pairs }, { refused: notes });
  const stage = t(STAGES[pairs.length] ?? "stage-last", { count: 2 * pairs.length });
  const title = cut ? t("preview-stage", { stage }) : t("preview-round", { round });
  openDialog(title, h("p.quiet", t("swap-help")), list, notes, h("button.primary", { onclick: store }, t("store-round")));
}

export async function openProposal(asked = {}) {
  const { ok, body } = await check(asked);
  if (ok) showPreview(body);
  else openDialog(t("not-done"), showProblems(body.problems));
}

export function openCut() {
  const active = document.querySelectorAll("[data-points]").length;
  const sizes = [2, 4, 8, 16, 32, 64].filter((size) => size < active);
  const choice = (top, label) => h("button", { onclick: () => openProposal({ top }) }, label);
  openDialog(t("cut-title"), h(".menu-pairs", sizes.map((top) => choice(top, t("cut-top", { top }))), choice(active, t("cut-all"))));
}

export function openPasted(title) {
  const cut = h("input", { type: "checkbox" });
  const more = h("label.tick", cut, t("pairs-begin-knockout"));
  openUpload(title, { help: t("pairs-help"), example: "Aoi vs Haru\nRen, BYE", more, table: "pairs" }, async (upload) => {
    const { ok, body } = await check({ ...upload, cut: cut.checked });
    return ok ? showPreview(body) : showProblems(body.problems);
  });
}
