// Back closes a dialog. A dialog adds one entry to the history, which later ones use again.
//
// Closing a dialog in another way leaves that entry, since going back by script could cancel a
// link that was followed from the dialog. Back then passes over it.

const entry = () => history.state?.dialog;
let wasOver = entry() === "over";
/** What else Back closes, once no dialog lies over it. @type {Set<{close: () => void}>} */
export const panels = new Set();
let place = { address: location.href, top: 0 };

export function closeOnBack() {
  place = { address: location.href, top: scrollY };
  if (entry() === "over") return;
  try {
    history.replaceState({ dialog: "under" }, "");
    history.pushState({ dialog: "over" }, "");
    wasOver = true;
  } catch {
    // A file on disk may have no history to write in.
  }
}

addEventListener("popstate", () => {
  const isBack = wasOver && entry() === "under";
  wasOver = entry() === "over";
  if (!isBack) return;
  const open = [...panels, ...[...document.querySelectorAll("dialog")].filter((dialog) => dialog.open)];
  if (!open.length) return history.back();
  // The entry beneath is as old as the page's first dialog, so its address and place are stale.
  history.replaceState(history.state, "", place.address);
  requestAnimationFrame(() => scrollTo({ top: place.top }));
  open.pop()?.close();
  if (open.length) history.pushState({ dialog: "over" }, "");
  wasOver = open.length > 0;
});
