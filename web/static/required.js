// An element that the page's template always has.

/** @param {string} id */
export function required(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`This page has no #${id}.`);
  return element;
}
