// A step's number depends on who is reading, and a correction can change it. Its anchor does not.
// A step that fills in a hand shares the anchor of the step before it.

/**
 * A step's place as `STEP-ANCHOR`. A third number counts the hands that are filled in after that anchor.
 * @param {number[]} anchors
 * @param {number} step
 */
export function placeOf(anchors, step) {
  const hands = step - anchors.indexOf(anchors[step]);
  return [step, anchors[step], ...(hands ? [hands] : [])].join("-");
}

/**
 * The step that is now at a place. The place is passed over if someone has since typed another step beside it.
 * @param {number[]} anchors
 * @param {number} step
 * @param {string | null} place
 */
export function stepAt(anchors, step, place) {
  const [madeFor, anchor, hands = 0] = (place ?? "").split("-").map(Number);
  if (madeFor !== step || !anchors.includes(anchor) || (anchors[step] === anchor && !hands)) return step;
  return Math.min(anchors.indexOf(anchor) + (hands || 0), anchors.lastIndexOf(anchor));
}
