// Keeps the screen on while the recorder is in sight. Browsers allow it only over HTTPS, or on the server itself.

function hold() {
  // A phone that is saving its battery refuses, and there is nothing to do about that.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

export function stayAwake() {
  hold();
  document.addEventListener("visibilitychange", hold);
}
