// What the replay page is showing: the match, the step, and how. The address always says the same.

import { embedded } from "../dom.js";
import { keep, recall } from "../kept.js";
import { turnStartsOf } from "../steps.js";
import { t } from "../words.js";
import { placeOf, stepAt } from "./anchors.js";
import { unpack } from "./boards.js";

const VIEWS = ["hindsight", "table", "A", "B"];
const LATEST = "last"; // In place of a number, so that a reload goes on following the match.
const NO_ASIDE = { mistake: false, puzzle: false, branch: false, line: false, engine: false };
export const asked = new URLSearchParams(location.search);
const story = embedded("story");
if (story.branches) unpack(story);
const usualView = ({ outcome }) => (outcome ? "hindsight" : "table");
const clamp = (step) => Math.min(Math.max(step, 0), viewing.story.steps.length);
const listeners = [];
let addressTimer;

export const viewing = {
  story,
  step: 0,
  view: VIEWS.includes(asked.get("view")) ? asked.get("view") : usualView(story),
  flipped: asked.has("flip") || (story.ownSeat === "B" && !asked.has("step")),
  hidden: asked.has("hide") || recall("hide-results", false),
  study: story.study ?? null, // The review, once it has come.
  lessonOf: ["A", "B"].find((seat) => seat === asked.get("lesson")), // The seat that the reader has picked in the summary.
  branches: story.branches ?? [],
  /** @type {Record<string, string | false> | null | undefined} */
  aside: undefined, // What the address says of a line or puzzle on the board. Until one has been, it is left alone.
  controls: undefined,
  isStepping: false,
};
// A match that is being played opens at its latest step.
const wanted = asked.get("step") ?? (story.outcome ? "0" : LATEST);
viewing.step = wanted === LATEST ? story.steps.length : Number.parseInt(wanted, 10) || 0;
viewing.step = clamp(stepAt(story.anchors, viewing.step, asked.get("at")));
viewing.isStepping = viewing.step > 0 || !story.outcome;

function keepInAddress() {
  const address = new URL(location);
  const { step, view, flipped, hidden } = viewing;
  const isFollowing = !viewing.story.outcome && step === viewing.story.steps.length;
  const at = !isFollowing && step > 0 && placeOf(viewing.story.anchors, step);
  const query = { step: isFollowing ? LATEST : step, at, view: view !== usualView(viewing.story) && view, flip: flipped && 1, hide: hidden && 1, lesson: viewing.lessonOf ?? false };
  if (viewing.aside !== undefined) Object.assign(query, NO_ASIDE, viewing.aside);
  for (const [name, value] of Object.entries(query)) {
    if (value === false) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  clearTimeout(addressTimer);
  try {
    history.replaceState(history.state, "", address);
  } catch {
    // Safari limits how often this may be done. A file on disk may not allow it at all.
    if (location.protocol !== "file:") addressTimer = setTimeout(keepInAddress, 1000);
  }
}

/** Calls `listener` now, and whenever any of the named parts of `viewing` changes. */
export function watch(parts, listener) {
  listeners.push({ parts, listener });
  listener();
}

export function update(changes) {
  const before = { ...viewing };
  Object.assign(viewing, changes);
  viewing.step = clamp(viewing.step);
  if ("hidden" in changes) keep("hide-results", viewing.hidden);
  for (const { parts, listener } of listeners) if (parts.some((part) => viewing[part] !== before[part])) listener();
  keepInAddress();
}

export const turnStarts = () => turnStartsOf(viewing.story.boards);

export const knowsSecretsOf = (seat) => [seat, "hindsight"].includes(viewing.view);

/** A step as the chosen view may see it. */
export function seenStep(step) {
  const seen = knowsSecretsOf(step.seat) ? step : { ...step, ...step.veiled };
  const { outcome, steps } = viewing.story;
  return viewing.hidden && outcome && step.step === steps.length ? { ...seen, caption: t("last-step"), notes: [] } : seen;
}

export const seenCorrections = () => viewing.story.corrections.filter(({ secret }) => secret.every(knowsSecretsOf));

/** The board after a step, with the hands as the chosen view knows them. */
export function seenBoard(step) {
  const { story: shown, view, hidden } = viewing;
  const side = (seat) => {
    const [table, enemy, certain, maybe] = shown.hands[seat][step];
    const known = knowsSecretsOf(seat) ? certain : view === "table" ? table : enemy;
    // The maybes are the cards still to be played, so they would tell how long the match has to run.
    return { ...shown.boards[step][seat], known, maybe: knowsSecretsOf(seat) && !hidden ? maybe : [] };
  };
  return shown.boards[step] && { ...shown.boards[step], A: side("A"), B: side("B") };
}

// Here, so that it is in force before anything is drawn.
watch(["hidden"], () => document.body.classList.toggle("no-results", viewing.hidden));
keepInAddress();
