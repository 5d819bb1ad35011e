// The service worker. It keeps the site's own files, and answers for a page when the server cannot.
//
// It stores nothing that is secret: a recorder keeps its own page, and device.js forgets that.
// web/pages/installing.py puts `self.kept` in front of this file.

/**
 * @typedef {Event & {request: Request, waitUntil: (work: Promise<unknown>) => void,
 *   respondWith: (answer: Promise<Response>) => void}} WorkerEvent
 * @type {{kept: {version: string, files: string[]}, skipWaiting: () => Promise<void>,
 *   addEventListener: (type: string, listener: (event: WorkerEvent) => void) => void}}
 */
const worker = /** @type {any} */ (self);
const [FILES, PAGES, OFFLINE] = ["kifuda-files-", "kifuda-pages", "/_ui/offline"];
const PATIENCE_MS = 4000;
const ANY_READER = { ignoreVary: true, ignoreSearch: true };

async function install() {
  const cache = await caches.open(FILES + worker.kept.version);
  await cache.addAll([...worker.kept.files, new Request(OFFLINE, { credentials: "omit" })]);
  await worker.skipWaiting();
}

/** The last version stays too, since a page that was kept may still name its files. */
async function prune() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FILES)).slice(0, -2);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** A weak signal hangs rather than fails, so a kept page is used after a short wait. @param {Request} request */
async function page(request) {
  const pages = await caches.open(PAGES);
  const kept = await pages.match(request, ANY_READER);
  const late = new Promise((resolve) => kept && setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fetch(request).catch(() => null), late]);
  if ([401, 403].includes(answer?.status)) await pages.delete(request, ANY_READER);
  if (answer && ![502, 504].includes(answer.status)) return answer;
  const offline = await (await caches.open(FILES + worker.kept.version)).match(OFFLINE, ANY_READER);
  return kept ?? offline ?? Response.error();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(prune()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("/_ui/files/")) {
    event.respondWith(caches.match(request, ANY_READER).then((kept) => kept ?? fetch(request)));
  }
});
