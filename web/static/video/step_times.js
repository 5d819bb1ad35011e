// The times of a match's steps in its video.

const LONGEST_SECONDS = 86_400; // The server takes no later time.
const ROUNDING_SECONDS = 0.05; // A time is stored to a tenth, and a seek may land a little short.

/** The video that the recorder has open, if any. @type {{video: HTMLVideoElement | null}} */
export const clock = { video: null };

/**
 * An item for the outbox, with a time if it records a step and has none yet.
 * @template {{route: string, body: object}} Item
 * @param {Item} item
 * @param {number | null} seconds The open video's present time, unless another is given.
 * @returns {Item}
 */
export function timed(item, seconds = clock.video?.currentTime ?? null) {
  if (!["events", "catch-up"].includes(item.route) || seconds === null || seconds > LONGEST_SECONDS) return item;
  return { ...item, body: { at: Math.round(seconds * 10) / 10, ...item.body } };
}

/** A time as `M:SS`, or `H:MM:SS`. @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** @typedef {{step: number, at: number, previous?: Cue}} Cue */

/**
 * The longest run of steps whose times never go back, beginning with the set-up.
 * A step that was tapped while the video stood at some other place is left out, so it disturbs no other.
 * @param {{step: number, at?: number}[]} steps
 * @returns {Cue[]}
 */
export function cuesOf(steps) {
  /** For each length, the run that ends earliest. @type {Cue[]} */
  const runs = [{ step: 0, at: 0 }];
  for (const { step, at } of steps) {
    if (at === undefined) continue;
    const length = runs.findLastIndex((end) => end.at <= at) + 1;
    runs[length] = { step, at, previous: runs[length - 1] };
  }
  const cues = [];
  for (let cue = runs.at(-1); cue; cue = cue.previous) cues.push(cue);
  return cues.reverse();
}

/** The cue of a step, or of the last one before it that has a cue. @type {(cues: Cue[], step: number) => Cue} */
export const cueForStep = (cues, step) => cues.findLast((cue) => cue.step <= step) ?? cues[0];

/** The last cue that the video has reached. @type {(cues: Cue[], seconds: number) => Cue} */
export const cueForTime = (cues, seconds) => cues.findLast((cue) => cue.at <= seconds + ROUNDING_SECONDS) ?? cues[0];
