// Signs this device in by an invitation, or by a link from another of the player's devices.

import { fill, h } from "../dom.js";
import { forgetAll, unsentCount } from "../installed/device.js";
import { required } from "../required.js";
import { address, call, newKey, showProblem } from "../server.js";
import { t } from "../words.js";

const place = required("joining");
const [secret, key] = [location.hash.slice(1), newKey()];
const goHome = () => location.replace(address("/me"));

/** @param {boolean} replaces Whether another player is signed in, whose secrets must go. */
async function join(replaces) {
  const { ok, body } = await call("/_ui/join", { secret, key });
  if (!ok) return fill(required("refused"), showProblem(body));
  if (replaces) await forgetAll();
  return goHome();
}

async function show() {
  const { ok, body } = await call("/_ui/join/check", { secret });
  if (!ok) return fill(place, showProblem(body), h("a.button", { href: address("/me") }, t("my-page")));
  if (body.isOwn) return goHome();
  const count = unsentCount();
  return fill(
    place,
    h("p", t("join-help", body)),
    body.present && h("p.problem.mild", t("join-replaces", body), " ", count > 0 && t("sign-out-unsent", { count })),
    h("button.primary", { onclick: () => join(Boolean(body.present)) }, t("join-as", body)),
    h("div", { id: "refused", role: "alert" }),
  );
}

addEventListener("hashchange", () => location.reload());
document.getElementById("other-language")?.addEventListener("click", ({ currentTarget }) => {
  /** @type {HTMLAnchorElement} */ (currentTarget).hash = secret;
});
show();
