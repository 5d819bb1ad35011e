// Adding and removing a card's photo. It is shrunk before it is sent.

/** @import { CardJson } from "#server" */
import { ask } from "../asking.js";
import { photoOf, takePhotos } from "../board/photos.js";
import { fill, h } from "../dom.js";
import { call, showProblem } from "../server.js";
import { t } from "../words.js";
import { shrinkPhoto } from "./photo_shrinking.js";

/**
 * @param {CardJson} card
 * @param {{add: string, remove?: string}} routes Only those who may remove a photo may replace one.
 * @param {() => void} onDone
 */
export function photoButtons(card, routes, onDone) {
  const [outcome, hasOne] = [h("div", { role: "alert" }), Boolean(photoOf(card.key))];
  /** @type {(route: string, body: Blob | {}) => Promise<void>} */
  const send = async (route, body) => {
    fill(outcome, h("p.quiet", t("working")));
    const answer = await call(route, body, /** @type {{}} */ ({ query: { card: card.key } }));
    fill(outcome, !answer.ok && showProblem(answer.body));
    if (!answer.ok) return;
    takePhotos(answer.body);
    onDone();
  };
  const onchange = async () => {
    const [file] = picker.files;
    picker.value = ""; // So that the same file can be chosen again.
    if (!file) return;
    fill(outcome, h("p.quiet", t("working")));
    const shrunk = await shrinkPhoto(file);
    if (shrunk) await send(routes.add, shrunk);
    else fill(outcome, showProblem({ message: t("photo-unreadable") }));
  };
  const picker = h("input", { type: "file", accept: "image/jpeg,image/png,image/webp", hidden: true, onchange });
  const remove = async (/** @type {string} */ route) =>
    (await ask(t("photo-remove"), [t("photo-gone")], [[t("go-ahead"), true]])) && send(route, {});
  const { remove: removal } = routes;
  if (hasOne && !removal) return null;
  return h(
    ".stack",
    h(
      ".pair",
      h("button", { type: "button", onclick: () => picker.click() }, t(hasOne ? "photo-replace" : "photo-add")),
      hasOne && removal && h("button", { type: "button", onclick: () => remove(removal) }, t("photo-remove")),
    ),
    h("small", t("photo-help")),
    picker,
    outcome,
  );
}
