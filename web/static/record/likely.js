// The tray's cards: for each verb, the likeliest that fit with no scrolling, and one tap to the rest.

/** @import { Seat } from "../board/state.js" */
import { fill, h } from "../dom.js";
import { t, verbName } from "../words.js";
import { action, named } from "./buttons.js";
import { cardCell, likeliestFirst } from "./cells.js";
import { openEveryCard } from "./finding.js";
import { openMeeting } from "./new_card.js";
import { offerFor } from "./session.js";
import { recording } from "./setting.js";

/** @typedef {{seat: Seat, verb: string, cards: (string | null)[]}} Group */

/** @type {WeakMap<Element, Group[]>} */
const waiting = new WeakMap();

/** Makes the element for the tray's cards. It is empty until `fitLikely` has measured it. @param {Group[]} groups */
export function likely(groups) {
  const element = h(".likely");
  waiting.set(element, groups);
  return element;
}

/**
 * Shares out the rows. Each group has one, and each further row goes to the group with the most cards left out.
 * @type {(needs: number[], rows: number, columns: number) => number[]}
 */
function shareRows(needs, rows, columns) {
  const shares = needs.map(() => 1);
  for (let left = rows - needs.length; left > 0; left--) {
    const lacking = needs.map((need, at) => need / (shares[at] * columns));
    shares[lacking.indexOf(Math.max(...lacking))] += 1;
  }
  return shares;
}

/** @type {(group: Group) => HTMLElement[]} */
function firstCells({ seat, verb, cards }) {
  const title = [named(seat), h("b", verbName(verb)), h("small", t("every-card"))];
  const every = { class: ["cell", "group"], "data-every": `${seat} ${verb}` };
  const meet = { class: ["cell", "word"], "data-meet": `${seat} ${verb}` };
  return [
    action(title, () => openEveryCard(seat, verb, cards), every),
    ...(recording.meetsCards
      ? [action([h("b", "＋"), h("small", t("meet"))], () => openMeeting("", () => [{ seat, verb }]), meet)]
      : []),
  ];
}

/** @param {HTMLElement} tray */
export function fitLikely(tray) {
  const element = tray.querySelector(".likely");
  const groups = element && waiting.get(element);
  if (!element || !groups?.length) return;
  const grids = groups.map(({ seat, verb }) => h(".cells", { "data-seat": seat, "data-verb": verb }, h(".cell")));
  fill(element, grids);
  const { gridTemplateColumns, rowGap } = getComputedStyle(grids[0]);
  const columns = gridTemplateColumns.split(" ").length;
  const gap = Number.parseFloat(rowGap);
  const rows = Math.floor((element.clientHeight + gap) / (grids[0].firstChild.offsetHeight + gap));
  const heads = groups.map(firstCells);
  const whole = groups.map(({ cards }, at) => heads[at].length + cards.length);
  const lawful = groups.map(
    ({ seat, verb, cards }, at) => heads[at].length + cards.filter((key) => offerFor(seat, verb, key)).length,
  );
  // Rows keep their places through a turn, unless that would hide a card which can be played.
  const steady = shareRows(whole, rows, columns);
  const shares = lawful.every((count, at) => count <= steady[at] * columns) ? steady : shareRows(lawful, rows, columns);
  groups.forEach(({ seat, verb, cards }, at) => {
    /** @type {(string | null)[]} */
    const keys = likeliestFirst(seat, cards);
    const isLawful = (/** @type {string | null} */ key) => Boolean(offerFor(seat, verb, key));
    const lawfulFirst = [...keys.filter(isLawful), ...keys.filter((key) => !isLawful(key))];
    const shown = lawfulFirst.slice(0, shares[at] * columns - heads[at].length);
    fill(
      grids[at],
      heads[at],
      shown.map((key) => cardCell(seat, verb, key)),
    );
  });
}
