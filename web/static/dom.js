// Building elements. Text is only ever added as text, so users' words can never become markup.

/** h("button.primary", {onclick, title: "…"}, "text", child, [more]). Empty children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...rest);
}

export function fill(element, ...children) {
  const shown = (child) => child !== false && child !== null && child !== undefined;
  element.replaceChildren(...children.flat(Infinity).filter(shown));
  return element;
}

export const byId = (id) => document.getElementById(id);

/** What the server put in a <script type="application/json">. */
export const embedded = (id) => JSON.parse(byId(id).textContent);

/** The present value of a token in tokens.css, for charts, which cannot read the styles. */
export const colour = (token) => getComputedStyle(document.body).getPropertyValue(`--${token}`).trim();

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Redraw without dropping a keyboard user's place: focus returns to the same `data-focus`. */
export function keepingFocus(redraw) {
  const place = document.activeElement?.dataset?.focus;
  redraw();
  if (place) document.querySelector(`[data-focus="${CSS.escape(place)}"]`)?.focus({ preventScroll: true });
}
