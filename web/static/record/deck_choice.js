// What a player brings to a match: a deck, its name and a leader, as the values of header lines.

/** @import { Seat } from "../board/state.js" */
import { keep, recall } from "../kept.js";
import { unquoted } from "../seating.js";
import { mySeat } from "./my_seat.js";
import { amendment, session, submit } from "./session.js";
import { setting } from "./setting.js";

/** @typedef {Record<string, string>} Kit */

const PARTS = ["deck", "archetype", setting.leader].filter(Boolean);
const desk = () => /** @type {any} */ (session).desk;
const memory = (/** @type {Seat} */ seat) => `kit:${setting.game}:${desk().players[seat]}`;

/** @type {(seat: Seat) => Kit} */
const stored = (seat) => Object.fromEntries(PARTS.map((part) => [part, desk().header[`${part} ${seat}`] ?? ""]));

/** @type {(seat: Seat) => Kit | null} */
export const lastKit = (seat) => (seat === mySeat() ? recall(memory(seat)) : null);

/**
 * Until play begins, my last kit stands in for one that the match lacks. A tournament has its own
 * record of decks, which a scorer may not see, so there only the leader is carried over.
 * @type {(seat: Seat) => Kit}
 */
export function kitOf(seat) {
  // A list that is hidden from the scorer shows only as a size.
  const isKnown = [...Object.values(stored(seat)), desk().header[`size ${seat}`]].some(Boolean);
  const [kit, last] = [stored(seat), !desk().first && lastKit(seat)];
  if (!last) return kit;
  if (!setting.inTournament && !isKnown) return last;
  return setting.leader ? { ...kit, [setting.leader]: kit[setting.leader] || last[setting.leader] } : kit;
}

/** Stores the kit that is shown, with any changes, and remembers my own. @type {(seat: Seat, changes?: Kit) => void} */
export function bring(seat, changes = {}) {
  const [was, kit] = [stored(seat), { ...kitOf(seat), ...changes }];
  const plain = (/** @type {Kit} */ values, /** @type {string} */ part) =>
    part === "deck" ? values[part] : unquoted(values[part]);
  const lines = PARTS.filter((part) => plain(kit, part) !== plain(was, part)).map(
    (part) => `${part} ${seat}: ${kit[part]}`,
  );
  // A match that lacks my list must not make the phone forget it.
  if (seat === mySeat()) keep(memory(seat), kit.deck ? kit : { ...kit, ...lastKit(seat), ...changes });
  if (lines.length) submit(amendment(...lines));
}
