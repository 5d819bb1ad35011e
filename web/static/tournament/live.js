// Keeps a tournament page current: its data-live parts, its clock, and "find my table".

import { fold } from "../cards.js";
import { showClock } from "../clock.js";
import { byId, embedded } from "../dom.js";
import { keep, recall } from "../kept.js";
import { call, patience } from "../server.js";

const POLL_MS = 2000;
const BOARD_EVERY = 2; // Polls. The organiser's board changes with every action at every table.
const SCROLL_MS = 8000;
const SHUT_OUT = [401, 403]; // The page's right has ended, so it must not go on showing its buttons.

export const settings = embedded("tournament");
const drawn = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));
let ahead = 0; // How far the server's clock is ahead of this device's.
let version = null;
let latest = 0;

function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    showClock(clock, Number(clock.dataset.ends) - Date.now() - ahead);
  }
}

/** A table's number finds that table alone. Anything else finds the names that hold it. */
function find() {
  if (!byId("find")?.offsetParent) return;
  const wanted = fold(byId("find").value);
  const rows = [...document.querySelectorAll("[data-find]")];
  const isAtTable = (row) => row.dataset.find === wanted;
  const hasName = (row) => [...row.querySelectorAll("bdi")].some((name) => fold(name.textContent).includes(wanted));
  const fits = wanted && rows.some(isAtTable) ? isAtTable : hasName;
  for (const row of rows) row.hidden = !fits(row);
  byId("not-found").hidden = !wanted || rows.some((row) => !row.hidden);
}

/** Keeps the reader's place: how far a wide table was scrolled, and which control had the focus. */
function replace(old, part) {
  const controls = (within) => [...within.querySelectorAll("a, button, .scrolling")];
  const scrolled = [...old.querySelectorAll(".scrolling")].map((each) => each.scrollLeft);
  const focused = old.contains(document.activeElement) && document.activeElement.cloneNode(false);
  old.replaceWith(part);
  part.querySelectorAll(".scrolling").forEach((each, at) => (each.scrollLeft = scrolled[at] ?? 0));
  if (focused) controls(part).find((each) => each.cloneNode(false).isEqualNode(focused))?.focus({ preventScroll: true });
}

/** Says whether the page could be fetched. Only the parts that changed are replaced. */
export async function redraw() {
  const number = ++latest;
  const answer = await fetch(location.href, { signal: patience(15) }).catch(() => null);
  if (SHUT_OUT.includes(answer?.status)) location.reload();
  const text = answer?.ok && (await answer.text().catch(() => null));
  if (!text || number !== latest) return false;
  for (const part of new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-live]")) {
    if (part.innerHTML === drawn.get(part.id)) continue;
    drawn.set(part.id, part.innerHTML);
    replace(byId(part.id), part);
  }
  tick();
  find();
  return true;
}

async function follow(count = 0) {
  const { ok, status, body } = document.hidden ? {} : await call(embedded("followed"), undefined, { seconds: 5 });
  if (SHUT_OUT.includes(status)) location.reload();
  byId("cut-off").hidden = ok !== false;
  if (ok) {
    ahead = body.now - Date.now();
    const isBoardDue = document.querySelector("[data-live=always]") && count % BOARD_EVERY === 0;
    if ((body.version !== version || isBoardDue) && (await redraw())) ({ version } = body);
  }
  setTimeout(() => follow(count + 1), POLL_MS);
}

/** Nobody can scroll a projector, so a long list turns its own pages. */
function turnPage() {
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  scrollTo({ top: isAtEnd ? 0 : scrollY + (innerHeight - byId("top").offsetHeight) * 0.85, behavior: "smooth" });
}

byId("find")?.addEventListener("input", find);
if (byId("find")?.hasAttribute("data-kept")) {
  byId("find").value = recall(`me:${settings.id}`, "");
  byId("find").addEventListener("input", ({ target }) => keep(`me:${settings.id}`, target.value));
}
if (document.body.classList.contains("projector")) setInterval(turnPage, SCROLL_MS);
if (drawn.size) follow();
setInterval(tick, 500);
tick();
find();
