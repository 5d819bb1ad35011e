// The catalogue's page: browse and search; and for the organiser add, load, correct and merge.

import { cardFace } from "./board/face.js";
import { cardFields, cardIn } from "./card_form.js";
import { drawCardList } from "./card_list.js";
import { recordLink, showWithRecord } from "./card_record.js";
import { photoButtons } from "./defining/photo_buttons.js";
import { drawProposals } from "./defining/proposals.js";
import { describeSet, setButtons } from "./defining/set_preview.js";
import { closeDialog, openDialog } from "./dialog.js";
import { byId, embedded, fill, h } from "./dom.js";
import { call, showProblem, showProblems, writer } from "./server.js";
import { openUpload } from "./upload.js";
import { t } from "./words.js";

const vocabulary = embedded("catalogue");
let { game, cards } = vocabulary;
const isOrganiser = Boolean(byId("add"));
const write = writer();

/** Says that a card's effect is still to be entered. The organiser can say that it has none. */
function effectMark(card) {
  if (card.written.no_effect) return h(".effect-mark", h("span.tag", t("no-effect-tag")));
  const settle = () => change("", { card: { no_effect: true }, replaces: card.key, seen: card.written }, byId("refused"));
  const button = isOrganiser && h("button", { onclick: settle, "aria-label": t("no-effect-of", card) }, t("no-effect"));
  return card.lacksEffect && h(".effect-mark", h("span.tag.lacking", t("lacks-effect")), button);
}

function draw() {
  const lacking = cards.filter((card) => card.lacksEffect);
  const filter = byId("lacking");
  filter.parentElement.hidden = !lacking.length;
  fill(filter.nextElementSibling, t("lacking-only", { count: lacking.length }));
  const found = drawCardList(filter.checked && lacking.length ? lacking : cards, isOrganiser ? correct : showWithRecord, effectMark);
  fill(byId("count"), t("cards-count", { count: found.length }));
}

/** Sends a change, and shows the catalogue that results. A refusal goes into `refused`. */
async function change(path, body, refused) {
  const answer = await write(`/api/cards/${game}${path}`, body);
  fill(refused, !answer.ok && showProblems(answer.body.problems));
  if (!answer.ok) return false;
  cards = (await call(`/api/cards/${game}`, undefined, { query: { include: "display" } })).body.display ?? cards;
  draw();
  return true;
}

/** A form whose `submit(form, refused, button)` says whether it was accepted. */
function form(fields, buttons, submit) {
  const refused = h(".stack", { role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target, refused, event.submitter);
  };
  return h("form.stack", { onsubmit }, fields, refused, h(".actions", buttons));
}

function add(saved = null) {
  const submit = async (filled, refused) => {
    const card = cardIn(filled);
    if (await change("", { card }, refused)) add(card);
  };
  openDialog(
    t("card-new"),
    saved && h("p", { role: "status" }, h("span.tag.good", t("card-saved", saved))),
    form(cardFields(vocabulary, { kind: saved?.kind }), h("button.primary", t("card-save-next")), submit),
  );
}

function correct(card) {
  const submit = async (filled, refused) => {
    if (await change("", { card: cardIn(filled), replaces: card.key, seen: card.written }, refused)) closeDialog();
  };
  const others = cards.filter((other) => other.kind === card.kind && other !== card);
  const refused = h(".stack", { role: "alert" });
  const remove = async () => (await change("/void", { card: card.key }, refused)) && location.reload();
  const routes = { add: `/_ui/cards/${game}/photo`, remove: `/_ui/cards/${game}/photo/remove` };
  const photo = h("div");
  const drawPhoto = () => fill(photo, h(".read", cardFace("span", card), photoButtons(card, routes, () => (draw(), drawPhoto()))));
  drawPhoto();
  const buttons = [
    h("button.primary", t("save")),
    h("button", { type: "button", onclick: () => showHistory(card) }, t("card-history")),
    others.length > 0 && h("button", { type: "button", onclick: () => merge(card, others) }, t("card-merge")),
    h("button", { type: "button", onclick: remove }, t("card-void")),
  ];
  openDialog(`${t("card-correct")}: ${card.name}`, h("p.quiet", t("card-erratum")), form(cardFields(vocabulary, card), buttons, submit), refused, photo, recordLink(card));
}

function merge(card, others) {
  const into = h("select", { required: true }, h("option"), others.map((other) => h("option", { value: other.key }, other.name)));
  const submit = async (_, refused) => {
    if (await change("/merges", { card: card.key, into: into.value }, refused)) {
      await showHistory(cards.find(({ key }) => key === into.value));
    }
  };
  openDialog(t("card-merge"), form(h("label", t("card-merge-into", card), into), h("button.primary", t("card-merge")), submit));
}

async function showHistory(card) {
  const { ok, body } = await call(`/_ui/cards/${game}/history`, undefined, { query: { card: card.key } });
  if (!ok) return openDialog(card.name, showProblem(body));
  const when = (time) => (time ? new Date(time).toLocaleString(document.documentElement.lang) : t("card-shipped"));
  const tick = (match) =>
    h("label.tick", h("input", { type: "checkbox", name: "match", value: match.id }), `${match.title} ${match.date}`, match.breaks && h("span.tag.bad", t("card-would-break")));
  const submit = async (filled, refused) => {
    const matches = new FormData(filled).getAll("match");
    if (matches.length && (await change("/fixes", { card: card.key, matches }, refused))) await showHistory(card);
  };
  return openDialog(
    `${t("card-history")}: ${card.name}`,
    h("ol.versions", body.versions.map((version) => h("li", h("small", when(version.time)), h("div", version.line)))),
    body.matches.length
      ? form([h("p", t("card-behind")), h("div", body.matches.map(tick))], h("button.primary", t("card-apply")), submit)
      : h("p.quiet", t("card-none-behind")),
  );
}

async function previewSet(upload) {
  const { ok, body } = await call(`/api/cards/${game}/sets/check`, upload);
  if (!ok) return showProblems(body.problems);
  const hasPhotos = body.photos.added.length + body.photos.changed.length > 0;
  const submit = async (_, refused, { value }) => {
    if (!(await change("/sets", { ...upload, only_new: value === "only-new" }, refused))) return;
    if (hasPhotos) location.reload();
    else closeDialog();
  };
  return form(describeSet(body), setButtons(body), submit);
}

byId("lacking").addEventListener("change", draw);
if (isOrganiser) drawProposals(byId("waiting"), game, embedded("proposals"), change);
byId("search").addEventListener("input", draw);
byId("add")?.addEventListener("click", () => add());
byId("load")?.addEventListener("click", ({ target }) => openUpload(target.textContent, { ...target.dataset, table: `cards/${game}` }, previewSet));
draw();
