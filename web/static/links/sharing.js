// The dialog that gives a match as a link: to send, to copy, or to scan.

/** @import { MatchLinkJson } from "#server" */
import { copyable } from "../copying.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { call, showProblems } from "../server.js";
import { t } from "../words.js";

const LOOPBACK = /^(localhost|127\.)/;
const LINE_MESSAGE = 10_000; // The most characters that LINE sends as one message.

/** @param {MatchLinkJson} link */
function shown({ url, qr, holds }) {
  return [
    h("p", { id: "link-holds" }, t(holds.length ? `link-holds-${holds.join("-")}` : "link-holds-nothing")),
    qr ? h("img.qr.dense", { src: qr, alt: t("link-qr-code") }) : h("p.problem.mild", t("link-no-qr")),
    copyable(url, t("link-address"), 1),
    LOOPBACK.test(new URL(url).hostname) && h("p.problem.mild", t("link-local")),
    url.length > LINE_MESSAGE && h("p.problem.mild", t("link-long", { length: url.length })),
  ];
}

/** @type {(id: string, more?: unknown) => Promise<void>} */
export async function openMatchSharing(id, more) {
  const choices = h("div");
  const place = h(".stack", { id: "match-link" });
  let latest = 0;

  async function refresh() {
    const asked = ++latest;
    const ticked = [...choices.querySelectorAll("input:checked")].map((box) => [box.getAttribute("name"), "yes"]);
    fill(place, h("p", t("working"))); // Or the link of the last choice could still be sent.
    const { ok, body } = await call(`/api/matches/${id}/link`, undefined, { query: Object.fromEntries(ticked) });
    if (asked !== latest) return;
    fill(place, ok ? shown(body) : showProblems(body.problems));
    if (!ok || choices.hasChildNodes()) return;
    /** @param {string} name */
    const box = (name) =>
      h("label.tick", h("input", { type: "checkbox", name, onchange: refresh }), t(`link-add-${name}`));
    fill(choices, body.offered.map(box));
  }

  openDialog(t("link-share"), choices, place, more);
  await refresh();
}
