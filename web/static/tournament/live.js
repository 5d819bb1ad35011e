// Keeps a tournament page current: its data-live parts, its clock, and "find my table".

import { fold } from "../cards.js";
import { byId, embedded } from "../dom.js";
import { keep, recall } from "../kept.js";
import { call } from "../server.js";

const POLL_MS = 2000;
const BOARD_EVERY = 2; // Polls. The organiser's board changes with every action at every table.
const SCROLL_MS = 8000;

export const settings = embedded("tournament");
const drawn = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));
let ahead = 0; // How far the server's clock is ahead of this device's.
let version = null;
let latest = 0;

function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const left = Math.round((Number(clock.dataset.ends) - Date.now() - ahead) / 1000);
    const seconds = Math.abs(left);
    clock.textContent = `${left < 0 ? "+" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("over", left <= 0);
  }
}

function find() {
  if (!byId("find")?.offsetParent) return;
  const wanted = fold(byId("find").value);
  for (const row of document.querySelectorAll(".pairings > li, tbody tr")) {
    row.hidden = ![...row.querySelectorAll("bdi")].some((name) => fold(name.textContent).includes(wanted));
  }
}

/** Says whether the page could be fetched. Only the parts that changed are replaced. */
export async function redraw() {
  const number = ++latest;
  const answer = await fetch(location.href).catch(() => null);
  const text = answer?.ok && (await answer.text().catch(() => null));
  if (!text || number !== latest) return false;
  for (const part of new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-live]")) {
    if (part.innerHTML === drawn.get(part.id)) continue;
    drawn.set(part.id, part.innerHTML);
    const open = [...byId(part.id).querySelectorAll("details[open]")].map((details) => details.id);
    byId(part.id).replaceWith(part);
    for (const id of open) byId(id)?.setAttribute("open", "");
  }
  tick();
  find();
  return true;
}

async function follow(count = 0) {
  const { ok, body } = document.hidden ? {} : await call(`/_ui/tournaments/${settings.id}/pulse`, undefined, { seconds: 5 });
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
  scrollTo({ top: isAtEnd ? 0 : scrollY + innerHeight * 0.7, behavior: "smooth" });
}

if (byId("find")) {
  byId("find").value = recall(`me:${settings.id}`, "");
  byId("find").addEventListener("input", ({ target }) => {
    keep(`me:${settings.id}`, target.value);
    find();
  });
}
if (document.body.classList.contains("projector")) setInterval(turnPage, SCROLL_MS);
if (drawn.size) follow();
setInterval(tick, 500);
tick();
find();
