// What a file would be read as: its columns, which can be picked again, and a list's players.

import { fill, h } from "./dom.js";
import { call, showProblems, showWarning } from "./server.js";
import { t } from "./words.js";

/** @typedef {{text?: string, file?: string, columns?: Record<string, string>}} Upload */
/** @typedef {{heading: string, column: string, example: string}} Heading */

/**
 * Nothing, for a list that has no headings and could be read without.
 * @type {(table: string, upload: Upload, isRefused: boolean, again: (upload: Upload) => void) => Promise<unknown>}
 */
export async function columnPicker(table, upload, isRefused, again) {
  const { ok, body } = await call("/_ui/uploads/columns", { ...upload, table });
  if (!ok || !body.headings.length || !(body.isKnown || isRefused)) return null;
  const choices = [["", t("column-unread")], ...body.choices];
  const picker = (/** @type {Heading} */ { heading, column, example }) => {
    const options = choices.map(([value, label]) => h("option", { value, selected: value === column }, label));
    const onchange = () => again({ ...upload, columns: { ...upload.columns, [heading]: select.value } });
    const select = h("select", { onchange, "aria-label": heading, "data-focus": `column ${heading}` }, options);
    return h("label", h("span", h("bdi", heading), " ", h("small", h("bdi", example))), select);
  };
  const isUnsure = isRefused || upload.columns || body.headings.some((/** @type {Heading} */ each) => !each.column);
  return [
    h(
      "details.columns",
      { open: Boolean(isUnsure) },
      h("summary", t("columns")),
      h(".pair", body.headings.map(picker)),
    ),
    body.above.length > 0 && h("small", t("rows-above", { rows: body.above.join(" / ") })),
  ];
}

/**
 * `store` gives what to show if it is refused.
 * @type {(store: (upload: Upload) => Promise<unknown>) => (upload: Upload) => Promise<unknown>}
 */
export const previewingPlayers = (store) => async (upload) => {
  const { ok, body } = await call("/_ui/uploads/players", upload);
  if (!ok) return showProblems(body.problems);
  const refused = h(".stack", { role: "alert" });
  const item = (/** @type {string[]} */ [name, deck]) => h("li", h("bdi", name), " ", h("small", h("bdi", deck)));
  return [
    h("strong", t("players-read", { count: body.players.length })),
    body.warnings.map(showWarning),
    h("ol.read-names", body.players.map(item)),
    refused,
    h("button.primary", { onclick: async () => fill(refused, await store(upload)) }, t("players-store")),
  ];
};
