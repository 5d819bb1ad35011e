// Signs this device in by an invitation, or by a link from another of the player's devices.

import { fill, h } from "../dom.js";
import { forgetAll, unsentCount } from "../installed/device.js";
import { keep, recall } from "../kept.js";
import { required } from "../required.js";
import { address, call, newKey, showProblem } from "../server.js";
import { t } from "../words.js";

const place = required("joining");
const [secret, key] = [location.hash.slice(1), newKey()];
const goHome = () => location.replace(address("/me"));

/** @param {string} player @param {boolean} replaces Whether another's secrets are here, and must go. */
async function join(player, replaces) {
  const { ok, body } = await call("/_ui/join", { secret, key });
  if (!ok) return fill(required("refused"), showProblem(body));
  if (replaces) await forgetAll();
  keep("player", /** @type {any} */ (player));
  return goHome();
}

async function show() {
  const { ok, body } = await call("/_ui/join/check", { secret });
  if (!ok) return fill(place, showProblem(body), h("a.button", { href: address("/me") }, t("my-page")));
  if (body.isOwn) return goHome();
  const count = unsentCount();
  const replaces = Boolean(body.present) || recall("player", body.player) !== body.player;
  const loss = t(body.present ? "join-replaces" : "unsent-of-other", body);
  return fill(
    place,
    h("p", t("join-help", body)),
    replaces && h("p.problem.mild", loss, " ", count > 0 && t("sign-out-unsent", { count })),
    h("button.primary", { onclick: () => join(body.player, replaces) }, t("join-as", body)),
    h("div", { id: "refused", role: "alert" }),
  );
}

addEventListener("hashchange", () => location.reload());
document.getElementById("other-language")?.addEventListener("click", ({ currentTarget }) => {
  /** @type {HTMLAnchorElement} */ (currentTarget).hash = secret;
});
show();
