// Back returns to a page as it was left, even where the browser has had to load it again.

/** @typedef {{open: number[], sorted: [number, string][], top: number}} Place */

const name = () => `kifuda:place:${location.pathname}${location.search}`;
const folds = () => [...document.querySelectorAll("details")];
const headings = () => [...document.querySelectorAll("thead th")];

function leave() {
  /** @type {Place} */
  const place = {
    open: folds().flatMap((fold, at) => (fold.open ? [at] : [])),
    sorted: headings().flatMap(({ ariaSort }, at) => (ariaSort ? [[at, ariaSort]] : [])),
    top: scrollY,
  };
  sessionStorage.setItem(name(), JSON.stringify(place));
}

function comeBack() {
  /** @type {Place | null} */
  const place = JSON.parse(sessionStorage.getItem(name()) ?? "null");
  if (!place) return;
  folds().forEach((fold, at) => {
    fold.open = place.open.includes(at);
  });
  for (const [at, order] of place.sorted) headings()[at]?.dispatchEvent(new CustomEvent("sort", { detail: order }));
  // The browser has put the text back in each search field, but told no script.
  for (const search of document.querySelectorAll("input[type=search]")) search.dispatchEvent(new Event("input"));
  scrollTo({ top: place.top });
}

/** A browser may be set to keep nothing. @param {() => void} act */
function ifAllowed(act) {
  try {
    act();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function keepPlace() {
  addEventListener("pagehide", () => ifAllowed(leave));
  addEventListener("pageshow", ({ persisted }) => {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (!persisted && navigation?.type === "back_forward") setTimeout(ifAllowed, 0, comeBack);
  });
}
