// Clears a page, and what this device keeps, once the server says that its keys have all stopped.

import { forgetTable, unsentCount } from "./installed/device.js";
import { recall } from "./kept.js";

/** Steps that have not been sent stay on the device, for whoever signs it in again. */
export async function shutOut() {
  if (!document.body.dataset.signedIn) return;
  document.body.classList.add("shut-out");
  for (const id of recall("tables") ?? []) await forgetTable(id);
  if (!unsentCount()) location.reload();
}
