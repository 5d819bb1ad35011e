// Signing out leaves no secret on the device. Steps that have not been sent would go too, so it asks.

import { ask } from "../asking.js";
import { openDialog } from "../dialog.js";
import { address, call, showProblem } from "../server.js";
import { t } from "../words.js";
import { forgetAll, unsentCount } from "./device.js";

export async function signOut() {
  const count = unsentCount();
  const warnings = [count > 0 && t("sign-out-unsent", { count }), document.body.dataset.player && t("sign-out-player")];
  const told = warnings.flatMap((warning) => warning || []);
  if (told.length && !(await ask(t("sign-out"), told, [[t("sign-out"), true]]))) return;
  const { ok, status, body } = await call("/_ui/sign-out", {});
  if (!ok && status !== 401) return openDialog(t("sign-out"), showProblem(body));
  await forgetAll();
  return location.replace(address("/"));
}
