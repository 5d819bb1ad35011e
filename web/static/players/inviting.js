// Inviting players. A link is shown once, since the server keeps only its hash.

/** @import { ShownInvitationJson } from "#server" */
import { ask } from "../asking.js";
import { copyable } from "../copying.js";
import { closeDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { previewingPlayers } from "../previews.js";
import { required } from "../required.js";
import { call, newKey, postAsking, showProblems, showWarning } from "../server.js";
import { openUpload } from "../upload.js";
import { t } from "../words.js";

const [made, outcome, invited] = ["made", "outcome", "invited"].map(required);
const form = /** @type {HTMLFormElement} */ (required("invite"));
/** The idempotency key of each request, kept until the page is left, so that a second tap invites nobody twice. @type {Map<string, string>} */
const keys = new Map();

/** @param {ShownInvitationJson} invitation */
function card({ id, name, url, qr, matches }) {
  const picture = h("img.qr", { src: qr, alt: t("invite-qr", { name }) });
  return h(
    "section.panel.stack",
    { id: `made-${id}` },
    h("h2", h("bdi", name)),
    h("small.off-paper", t(matches ? "invite-history" : "invite-new", { count: matches })),
    picture,
    h("small", t("invite-own")),
    h(".off-paper", copyable(url, name, 2)),
  );
}

async function relist() {
  const answer = await fetch(location.href).catch(() => null);
  const list = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html").getElementById("invited");
  if (list) fill(invited, [...list.children]).hidden = list.hidden;
}

/** Asks for invitations and shows them. Gives the refusal to show, if there is one. @type {(path: string, asked: object) => Promise<unknown>} */
async function send(path, asked) {
  const name = JSON.stringify([path, asked]);
  keys.set(name, keys.get(name) ?? newKey());
  const { ok, body } = await postAsking(path, { ...asked, key: keys.get(name) });
  if (!ok) return showProblems(body.problems);
  closeDialog();
  const { made: invitations = [body], kept = [] } = body; // The answer to a list, or one invitation.
  made.prepend(
    ...invitations
      .filter((/** @type {ShownInvitationJson} */ { id }) => !document.getElementById(`made-${id}`))
      .map(card),
  );
  const all = [...made.querySelectorAll("section")].map(
    (each) => `${each.querySelector("h2")?.textContent}\t${each.querySelector("textarea")?.value}`,
  );
  fill(
    outcome,
    kept.length > 0 && showWarning({ message: t("invite-kept", { names: kept.join(", ") }) }),
    all.length > 0 &&
      h(".heading", h("b", t("invite-once")), h("button", { onclick: () => print() }, t("invite-print"))),
    all.length > 1 && h("details", h("summary", t("invite-all")), copyable(all.join("\n"), t("invite-all"), 5)),
  );
  await relist();
  return null;
}

/** @param {unknown} refusal */
const showRefusal = (refusal) => refusal && fill(outcome, refusal);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!showRefusal(await send("/api/invitations", { name: new FormData(form).get("name"), only_new: true })))
    form.reset();
});
required("invite-list").addEventListener("click", ({ target }) =>
  openUpload(
    /** @type {Element} */ (target).textContent,
    { help: t("invite-list-help"), example: "", more: null, table: "players" },
    previewingPlayers((upload) => send("/api/invitations/list", upload)),
  ),
);
invited.addEventListener("click", async ({ target }) => {
  const { act } = /** @type {HTMLElement} */ (target).dataset;
  const { id, name } = /** @type {HTMLElement} */ (target).closest("li")?.dataset ?? {};
  const title = /** @type {HTMLElement} */ (target).textContent ?? "";
  if (!act || !(await ask(title, [t(`invite-${act}-help`, { name })], [[title, true]]))) return;
  document.getElementById(`made-${id}`)?.remove();
  keys.clear();
  if (act === "replace") showRefusal(await send(`/api/invitations/${id}/replace`, {}));
  else {
    const { ok, body } = await call(`/api/invitations/${id}/revoke`, { all: true });
    fill(outcome, !ok && showProblems(body.problems));
    await relist();
  }
  scrollTo({ top: 0 });
});
