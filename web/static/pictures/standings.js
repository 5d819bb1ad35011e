// A picture of the standings that are on the page, for an event or a season.

import { h } from "../dom.js";
import { t } from "../words.js";
import { offer } from "./offering.js";
import { posterOf } from "./poster.js";
import { pictureOf, stylesOf } from "./rendering.js";

const [IN_ONE_COLUMN, MOST_ROWS] = [8, 16];

/** @param {Element | null | undefined} element */
const textOf = (element) => element?.textContent?.trim() ?? "";

/** @type {(title: string) => HTMLElement} */
function poster(title) {
  const columns = /** @type {HTMLTableCellElement[]} */ ([
    ...document.querySelectorAll("#standings th[data-pictured]"),
  ]);
  const rows = [...document.querySelectorAll("#standings tbody tr")];
  const honour = textOf(document.querySelector(".champion > span")); // A knockout's winner may have fewer points.
  /** @param {Element} row */
  const placed = (row) =>
    h(
      ".placing",
      { "data-rank": textOf(row.querySelector(".rank")) },
      h("span.rank", textOf(row.querySelector(".rank"))),
      h(
        "span.who",
        h("bdi", textOf(row.querySelector("bdi"))),
        " ",
        h("small", textOf(row.querySelector(".placed small"))),
      ),
      row.querySelector(".by-lot") && h("span.by-lot", textOf(row.querySelector(".by-lot"))),
      Boolean(honour) && textOf(row.querySelector(".rank")) === "1" && h("span.honour", honour),
      columns.map(({ cellIndex }) => h("span.figure", textOf(row.children[cellIndex]))),
    );
  /** @param {Element[]} some */
  const column = (some) =>
    some.length > 0 &&
    h(
      ".placings",
      h(
        ".placing.legend",
        h("span.who"),
        columns.map((each) => h("span.figure", textOf(each))),
      ),
      some.map(placed),
    );
  const about = [...document.querySelectorAll("#pictured-title .occasion > *")].map(textOf);
  if (rows.length > MOST_ROWS) about.push(t("picture.top", { count: MOST_ROWS }));
  const split = rows.length > IN_ONE_COLUMN ? Math.ceil(Math.min(rows.length, MOST_ROWS) / 2) : IN_ONE_COLUMN;
  return posterOf([title], about, h(".ranking", column(rows.slice(0, split)), column(rows.slice(split, MOST_ROWS))));
}

// The page is redrawn as results come in, and its button with it.
document.addEventListener("click", ({ target }) => {
  if (!(/** @type {Element} */ (target).closest("#picture-standings"))) return;
  const title = textOf(document.querySelector("#pictured-title h1"));
  offer(t("picture.of-standings"), title, async () => pictureOf(poster(title), await stylesOf()));
});
