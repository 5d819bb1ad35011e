// Fetches a player's progress into their page, and has the rest of their matches reviewed when asked.

import { fill } from "../dom.js";
import { recall } from "../kept.js";
import { required } from "../required.js";
import { isSameChoice } from "./choice_names.js";

const POLL_MS = 2000;
const place = required("progress");

/** @param {string} puzzle A match's id, a space, and the name of a choice. */
function isSolved(puzzle) {
  const [match, name] = puzzle.split(" ");
  /** @type {string[]} */
  const solved = recall("solved") ?? [];
  return solved.map((each) => each.split(" ")).some(([id, other]) => id === match && isSameChoice(name, other));
}

/** @param {"GET" | "POST"} method POST starts the next reviews too. */
async function show(method) {
  const headers = { "Content-Type": "application/json" };
  const answer = await fetch(place.dataset.from ?? "", { method, headers }).catch(() => null);
  if (answer?.ok) {
    const { body } = new DOMParser().parseFromString(await answer.text(), "text/html");
    for (const link of body.querySelectorAll("[data-puzzle]")) {
      if (isSolved(link.getAttribute("data-puzzle") ?? "")) link.append(" ✓");
    }
    if (body.textContent !== place.textContent) fill(place, [...body.childNodes]);
    place.querySelector("[data-review]")?.addEventListener("click", () => show("POST"), { once: true });
  }
  if (!answer?.ok || place.querySelector("[data-reviewing]")) setTimeout(show, POLL_MS * (answer?.ok ? 1 : 5), method);
}

show("GET");
