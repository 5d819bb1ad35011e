// Clears a page, and what this device keeps, once the server says that its keys have all stopped.

import { forgetAll, unsentCount } from "./installed/device.js";

/** Steps that have not been sent stay on the device, for whoever signs it in again. */
export async function shutOut() {
  if (!document.body.dataset.signedIn) return;
  document.body.classList.add("shut-out");
  await forgetAll({ keepsUnsent: true });
  if (!unsentCount() || !document.getElementById("tray")) location.reload();
}
