// The page that previews the link after its #, and stores it only when its reader says so.

/** @import { LinkPreviewJson, ProblemJson, StoredCopyJson } from "#server" */
/** @import { Seating } from "./seat_form.js" */
import { copyable } from "../copying.js";
import { fill, h } from "../dom.js";
import { required } from "../required.js";
import { address, call, showProblems, writer } from "../server.js";
import { showBoard } from "../showing/stepped_board.js";
import { t } from "../words.js";
import { keepWaiting, previewAddress } from "./arriving.js";
import { seatForm } from "./seat_form.js";

const write = writer();
const [offered, pasting] = [required("link-offer"), /** @type {HTMLFormElement} */ (required("link-pasting"))];
// Parsed as a query, since that takes a stray % as it is.
const link = new URLSearchParams(`=${location.hash.slice(1).replaceAll("&", "%26")}`).get("") ?? "";

/** @param {ProblemJson[]} problems */
const refuse = (problems) =>
  fill(required("link-refused"), showProblems(problems.map((each) => ({ ...each, line: null }))));

/** @param {string[]} sentences */
const listed = (sentences) =>
  sentences.length > 0 &&
  h(
    "ul",
    sentences.map((each) => h("li", each)),
  );

/** @type {(copy: StoredCopyJson, isFirst: boolean) => HTMLElement} */
const openButton = ({ id }, isFirst) =>
  h("a.button", { id: "link-open", href: address(`/matches/${id}`), class: [isFirst && "primary"] }, t("link-open"));

/** @param {Seating} seating */
async function store({ name, ...seating }) {
  const named = name ? await write("/_ui/owner/name", { name }) : null;
  const { ok, body } = named?.ok === false ? named : await write("/api/match-links", { link, ...seating });
  if (ok) location.replace(address(`/matches/${body.id}`));
  else refuse(body.problems);
}

/** @param {LinkPreviewJson} preview @param {StoredCopyJson} copy */
async function apply({ left_out }, copy) {
  const { ok, body } = await write(`/api/matches/${copy.id}/link`, { link, head: copy.head });
  if (!ok) return body.code === "stale-head" ? refresh(body.problems) : refuse(body.problems);
  const undo = async () => {
    const undone = await write(`/api/matches/${copy.id}/undo`, { head: body.head, last: "change" });
    return undone.ok ? refresh() : refuse(undone.body.problems);
  };
  refuse([]);
  fill(
    offered,
    h("h2", t("link-applied")),
    listed(left_out),
    h(".pair", openButton(copy, true), h("button", { id: "link-undo", onclick: undo }, t("link-undo"))),
  );
}

function forVisitor() {
  const here = document.body.dataset.signedIn ? null : address("/sign-in");
  if (here) keepWaiting(link);
  return [
    h("p", t("link-visitor")),
    here && h("a.button.primary", { id: "link-sign-in", href: here }, t("link-sign-in")),
  ];
}

/** @param {LinkPreviewJson} preview @param {StoredCopyJson} copy */
function forCopy(preview, copy) {
  const { offer, changes, left_out, may_store } = preview;
  const isAdvised = offer === "add" || offer === "update";
  const button = { id: "link-apply", class: [isAdvised && "primary"], onclick: () => apply(preview, copy) };
  return [
    h("h2", t(`link-is-${offer}`)),
    h("p", t(copy.is_separate ? "link-separate-copy" : "link-stored-copy", copy)),
    listed(changes),
    left_out.map((each) => h("p.problem.mild", each)),
    h(".pair", offer !== "same" && h("button", button, t(`link-do-${offer}`)), openButton(copy, !isAdvised)),
    copy.is_separate && h("details", h("summary", t("link-another")), seatForm(preview, store)),
    !may_store && offer === "same" && forVisitor(),
  ];
}

/** @param {LinkPreviewJson} preview */
function describe({ replay: { players, outcome }, occasion, secrets }) {
  fill(required("link-title"), h("bdi", players.A), " ", h("span.quiet", t("link-versus")), " ", h("bdi", players.B));
  fill(
    required("link-about"),
    h(
      "p.occasion",
      occasion.map((each) => h("bdi", each)),
    ),
    h("p", h("strong", outcome ?? t("link-unfinished"))),
    h("p.quiet", { id: "link-secrets" }, secrets.join(" ") || t("link-holds-nothing")),
  );
}

/**
 * Shows what the link would do now.
 * @param {ProblemJson[]} problems
 * @returns {Promise<LinkPreviewJson | null>}
 */
async function refresh(problems = []) {
  fill(offered, h("p", t("working")));
  const { ok, body } = await call("/api/match-links/preview", { link });
  refuse(ok ? problems : body.problems);
  pasting.hidden = ok;
  if (!ok) {
    fill(offered);
    return null;
  }
  describe(body);
  const asNew = () => (body.may_store ? [h("p", t("link-is-new")), seatForm(body, store)] : forVisitor());
  const elsewhere = h(
    "details",
    h("summary", t("link-other-kifuda")),
    h(".stack", h("small", t("link-other-kifuda-help")), copyable(link, t("link-address"), 1)),
  );
  fill(offered, body.copy ? forCopy(body, body.copy) : asNew(), elsewhere);
  offered.dataset.offer = body.offer;
  return body;
}

async function open() {
  keepWaiting(null);
  const preview = await refresh();
  if (preview) await showBoard(preview.replay, preview.seat === "B" ? "B" : "A", preview.replay.steps.length);
}

pasting.addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(previewAddress(String(new FormData(pasting).get("link"))));
});
addEventListener("hashchange", () => location.reload());
pasting.hidden = Boolean(link);
if (link) open();
