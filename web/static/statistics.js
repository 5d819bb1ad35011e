// Statistics pages: charts are fetched as they come into sight, and tables sort by any column.

import { colour, embedded, fill, h } from "./dom.js";
import "./posting.js";

let library;

async function draw(element) {
  library ??= new Promise((onload, onerror) => document.head.append(h("script", { src: embedded("plotly"), onload, onerror })));
  try {
    const [{ data, layout }] = await Promise.all([fetch(element.dataset.figure).then((answer) => answer.json()), library]);
    for (const axis of [layout.xaxis, layout.yaxis]) axis.gridcolor = colour("line");
    await Plotly.newPlot(element, data, { ...layout, font: { color: colour("ink") } }, { displayModeBar: false, responsive: true });
  } catch {
    element.hidden = true; // Its table says the same.
  }
}

const watcher = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach(({ target }) => (watcher.unobserve(target), draw(target))),
  { rootMargin: "300px" },
);
for (const chart of document.querySelectorAll(".chart")) watcher.observe(chart);

// Sorting only the rows that a long table starts with would put the wrong one on top.
async function showAllRows(table) {
  const link = table.closest("section").querySelector(".all-rows");
  if (!link) return;
  const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  table.tBodies[0].replaceWith(page.querySelector(`${link.hash} tbody`));
  link.remove();
}

async function sortBy(heading, order = heading.getAttribute("aria-sort") === "descending" ? "ascending" : "descending") {
  const table = heading.closest("table");
  await showAllRows(table);
  const sign = order === "ascending" ? 1 : -1;
  const cell = (row) => row.cells[heading.cellIndex];
  const compare = (a, b) => (a.dataset.number ?? -Infinity) - (b.dataset.number ?? -Infinity) || a.textContent.localeCompare(b.textContent);
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort((a, b) => sign * compare(cell(a), cell(b))));
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
}

for (const heading of document.querySelectorAll("thead th")) {
  heading.addEventListener("sort", ({ detail }) => sortBy(heading, detail));
  if (heading.closest("table").rows.length > 4) fill(heading, h("button.plain", { onclick: () => sortBy(heading) }, ...heading.childNodes));
}
