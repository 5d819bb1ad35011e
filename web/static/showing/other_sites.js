// What a blog or streaming software needs to show a match: the embed's markup, and the stream's address.

/** @import { PublicReplayJson } from "#server" */
import { copyable } from "../copying.js";
import { fill, h } from "../dom.js";
import { placeOf } from "../replay/anchors.js";
import { address } from "../server.js";
import { t } from "../words.js";
import { fetchPublic, publicStep } from "./public_replay.js";

/** @type {(path: string, query: Record<string, string | false>) => string} */
const absolute = (path, query) =>
  new URL(address(path, Object.fromEntries(Object.entries(query).filter(([, value]) => value))), location.href).href;

/** @type {(replay: PublicReplayJson, step: number, isFlipped: boolean) => HTMLElement} */
function embedding({ id, players, anchors }, step, isFlipped) {
  const src = absolute(`/matches/${id}/embed`, {
    step: String(step),
    at: step > 0 && placeOf(anchors, step),
    flip: isFlipped && "1",
  });
  const frame = h("iframe", { src, title: `${players.A} – ${players.B}`, width: "100%", height: 640, loading: "lazy" });
  return h(".stack", h("b", t("showing.embed")), copyable(frame.outerHTML, t("showing.embed")));
}

/** @type {(replay: PublicReplayJson, isFlipped: boolean) => HTMLElement} */
function streaming({ id, longestDelay }, isFlipped) {
  const delay = /** @type {HTMLInputElement} */ (
    h("input", { type: "number", min: 0, max: longestDelay, step: "any", value: 0 })
  );
  const transparent = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox" }));
  const link = h("div");
  const draw = () => {
    const query = {
      delay: delay.valueAsNumber > 0 && String(Math.min(delay.valueAsNumber, Number(delay.max))),
      transparent: transparent.checked && "1",
      flip: isFlipped && "1",
    };
    fill(link, copyable(absolute(`/matches/${id}/stream`, query), t("showing.stream"), 2));
  };
  draw();
  return h(
    ".stack",
    { oninput: draw },
    h("b", t("showing.stream")),
    h("small", t("showing.stream-help")),
    h(".pair", h("label", t("showing.delay"), delay), h("label.tick", transparent, t("showing.transparent"))),
    link,
  );
}

/**
 * A folded part for the sharing dialog.
 * @param {string} id
 * @param {{anchors: number[], isFlipped: boolean, isMembersOnly: boolean}} reader `anchors` go as far as the step on the reader's page.
 */
export function forOtherSites(id, { anchors, isFlipped, isMembersOnly }) {
  const place = h(".stack");
  const ontoggle = async () => {
    if (place.hasChildNodes()) return;
    const replay = await fetchPublic(id, place);
    if (!replay) return;
    const embed = embedding(replay, publicStep(replay, anchors), isFlipped);
    fill(place, isMembersOnly && h("p.problem.mild", t("showing.members")), embed, streaming(replay, isFlipped));
  };
  return h("details", { id: "for-other-sites", ontoggle }, h("summary", t("showing.title")), place);
}
