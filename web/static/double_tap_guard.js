// The second half of a double tap would land on whatever the first half opened under the finger.

import { closeOnBack } from "./going_back.js";

const SETTLING_MS = 300;

/**
 * Shows a dialog, which takes no tap until it has been in sight for a moment.
 * @param {HTMLDialogElement} dialog
 */
export function showSettling(dialog) {
  dialog.classList.add("settling");
  setTimeout(() => dialog.classList.remove("settling"), SETTLING_MS);
  document.body.append(dialog);
  dialog.showModal();
  closeOnBack();
}

/** @param {HTMLDialogElement} dialog */
export const isSettling = (dialog) => dialog.classList.contains("settling");
