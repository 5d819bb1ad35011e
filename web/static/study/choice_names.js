// How an address, and the list of solved puzzles, name a seat's choice: `8A-7` is step 8, seat A and anchor 7.

/**
 * @param {{step: number, seat: string}} choice
 * @param {number[]} anchors
 */
export const choiceName = ({ step, seat }, anchors) => `${step}${seat}-${anchors[step]}`;

/**
 * Whether two names mean one choice, though its step has been renumbered. Older links have no anchor.
 * @param {string} one
 * @param {string} other
 */
export function isSameChoice(one, other) {
  const [[place, anchor], [otherPlace, otherAnchor]] = [one.split("-"), other.split("-")];
  return anchor && otherAnchor ? anchor === otherAnchor && place.at(-1) === otherPlace.at(-1) : place === otherPlace;
}
