// Keeps the screen on while the recorder is in sight. Browsers allow it only over HTTPS, or on the server itself.

/** @type {WakeLockSentinel | undefined} */
let lock;

async function hold() {
  if (document.hidden || (lock && !lock.released)) return;
  // A phone that is saving its battery refuses. The next tap asks again.
  lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

export function stayAwake() {
  hold();
  document.addEventListener("visibilitychange", hold);
  // WebKit denies the lock until the page has asked for it within a tap.
  document.addEventListener("click", hold, { capture: true });
}
