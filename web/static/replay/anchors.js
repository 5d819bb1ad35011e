// A step's number depends on who is reading, and a correction can change it. Its anchor does not.

/**
 * The step that now has an anchor: the one numbered so if it does, else the first.
 * @param {number[]} anchors
 * @param {number} step
 * @param {number} anchor
 */
export function stepWith(anchors, step, anchor) {
  return anchors[step] === anchor || !anchors.includes(anchor) ? step : anchors.indexOf(anchor);
}

/**
 * `at` is `STEP-ANCHOR`. It is passed over if someone has since typed another step beside it.
 * @param {number[]} anchors
 * @param {number} step
 * @param {string | null} at
 */
export function askedStep(anchors, step, at) {
  const [madeFor, anchor] = (at ?? "").split("-").map(Number);
  return at && madeFor === step ? stepWith(anchors, step, anchor) : step;
}
