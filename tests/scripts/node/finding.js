// Finds elements by the steps of a `Locator` in tests/scripts/locator.py.

const ROLES = { button: "button, [role=button]" };

const squeezed = (text) => text.replace(/\s+/g, " ").trim();
const fits = (text, { name, exact }) =>
  exact ? squeezed(text) === name : squeezed(text).toLowerCase().includes(name.toLowerCase());
const within = (parents, css) => [...new Set(parents.flatMap((parent) => [...parent.querySelectorAll(css)]))];

/** A label's own words, without those of the control inside it. */
function wordsOf(label) {
  const copy = label.cloneNode(true);
  for (const control of copy.querySelectorAll("select, textarea")) control.remove();
  return copy.textContent;
}

const labelOf = (control) => control.getAttribute("aria-label") ?? [...(control.labels ?? [])].map(wordsOf).join(" ");

const STEPS = {
  css: (found, { css }) => within(found, css),
  nth: (found, { nth }) => [found.at(nth)].filter(Boolean),
  text: (found, step) => found.filter((each) => fits(each.textContent, step)),
  role: (found, step) =>
    within(found, ROLES[step.role]).filter(
      (each) => !each.closest("[hidden]") && fits(labelOf(each) || each.textContent, step),
    ),
  label: (found, step) => within(found, "input, select, textarea, [aria-label]").filter((e) => fits(labelOf(e), step)),
};

export const find = (document, steps) => steps.reduce((found, step) => STEPS[step.by](found, step), [document]);
