// The changes to cards that were made at tables, for the organiser to accept or decline.

/** @import { CardProposalJson } from "#server" */
import { fill, h } from "../dom.js";
import { address, call } from "../server.js";
import { t } from "../words.js";

/** @typedef {(path: string, body: object, refused: HTMLElement) => Promise<boolean>} Change */

/** @param {CardProposalJson} proposal */
const author = ({ by, player }) =>
  player ? t("proposal-by", { name: player }) : t(by === "organiser" ? "proposal-by-you" : "proposal-by-scorer");

/**
 * @param {HTMLElement} place
 * @param {string} game
 * @param {CardProposalJson[]} proposals
 * @param {Change} change Sends a change to the catalogue, and draws the cards again.
 * @param {HTMLElement} [refused] Holds why the last decision was refused.
 */
export function drawProposals(place, game, proposals, change, refused = h(".stack", { role: "alert" })) {
  /** @type {(proposal: string, accept: boolean) => Promise<void>} */
  const decide = async (proposal, accept) => {
    await change("/proposals", { proposal, accept }, refused);
    const { ok, body } = await call(`/api/cards/${game}/proposals`);
    if (ok) drawProposals(place, game, body.proposals, change, refused);
  };
  const entry = (/** @type {CardProposalJson} */ proposal) => {
    const { id, card, match, before, after } = proposal;
    const script = h("details", h("summary", t("proposal-whole")), h("p", h("del", before)), h("p", h("ins", after)));
    return h(
      "article.proposal",
      h("strong", proposal.change),
      typeof card.text === "string" && h("p", card.text),
      h("p.quiet", author(proposal), " · ", h("a", { href: address(`/matches/${match}`) }, t("proposal-match"))),
      script,
      h(
        ".pair",
        h("button.primary", { onclick: () => decide(id, true) }, t("proposal-accept")),
        h("button", { onclick: () => decide(id, false) }, t("proposal-decline")),
      ),
    );
  };
  const heading = [h("h2", t("proposals", { count: proposals.length })), h("p.quiet", t("proposals-help"))];
  fill(place, proposals.length > 0 && heading, refused, proposals.map(entry));
  place.hidden = !proposals.length && !refused.childElementCount;
}
