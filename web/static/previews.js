// What a file would be read as: its columns, which can be picked again, and a list's players.

/** @import { ColumnJson, ColumnsPreviewJson, ListedPlayerJson, PlayersPreviewJson, Upload } from "#server" */
import { fill, h } from "./dom.js";
import { call, showProblems, showWarning } from "./server.js";
import { t } from "./words.js";

/**
 * Gives a menu for each of a file's headings, or null for a list that has none and could be read without.
 * @type {(table: string, upload: Upload, isRefused: boolean, again: (upload: Upload) => void) => Promise<unknown>}
 */
export async function columnPicker(table, upload, isRefused, again) {
  /** @type {{ok: boolean, body: ColumnsPreviewJson}} */
  const { ok, body } = await call("/_ui/uploads/columns", { ...upload, table });
  if (!ok || !body.headings.length || !(body.isKnown || isRefused)) return null;
  const choices = [["", t("column-unread")], ...body.choices];
  const picker = (/** @type {ColumnJson} */ { heading, column, example }) => {
    const options = choices.map(([value, label]) => h("option", { value, selected: value === column }, label));
    const onchange = () => again({ ...upload, columns: { ...upload.columns, [heading]: select.value } });
    const select = h("select", { onchange, "aria-label": heading, "data-focus": `column ${heading}` }, options);
    return h("label", h("span", h("bdi", heading), " ", h("small", h("bdi", example))), select);
  };
  const isUnsure = isRefused || upload.columns || body.headings.some((each) => !each.column);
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
 * Shows the players that a list would give, each with a tick box. `store` gives what to show if it is refused.
 * @type {(store: (upload: Upload) => Promise<unknown>) => (upload: Upload) => Promise<unknown>}
 */
export function previewingPlayers(store) {
  /** The names that are unticked. They stay so when the list is read again. @type {Set<string>} */
  const unticked = new Set();
  return async (upload) => {
    const { ok, body } = await call("/_ui/uploads/players", upload);
    if (!ok) return showProblems(body.problems);
    /** @type {PlayersPreviewJson} */
    const { players, warnings } = body;
    const leftOut = () => players.map(({ name }) => name).filter((name) => unticked.has(name));
    const [count, refused] = [h("strong"), h(".stack", { role: "alert" })];
    const onclick = async () => fill(refused, await store({ ...upload, leave_out: leftOut() }));
    const button = h("button.primary", { onclick }, t("players-store"));
    const recount = () => {
      const ticked = players.length - leftOut().length;
      fill(count, t("players-read", { count: ticked }));
      button.disabled = ticked === 0;
    };
    const item = (/** @type {ListedPlayerJson} */ { name, deck, isOdd }) => {
      const onchange = () => {
        if (box.checked) unticked.delete(name);
        else unticked.add(name);
        recount();
      };
      const box = h("input", { type: "checkbox", checked: !unticked.has(name), onchange });
      const about = h("small", isOdd ? t("player-doubted") : h("bdi", deck));
      return h("li", { class: [isOdd && "odd"] }, h("label.tick", box, h("span", h("bdi", name), " ", about)));
    };
    recount();
    // In a long list, a line that is in doubt would be scrolled out of sight.
    const oddFirst = [...players.filter(({ isOdd }) => isOdd), ...players.filter(({ isOdd }) => !isOdd)];
    const notInList = warnings.filter(({ code }) => code !== "odd-line");
    return [
      count,
      notInList.map(showWarning),
      h("small", t("players-untick")),
      h("ul.read-names.ticked", oddFirst.map(item)),
      refused,
      button,
    ];
  };
}
