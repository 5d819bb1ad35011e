// Keeps a board's elements from one drawing to the next, so that they can move and hold the focus.

/** @typedef {Element | false | null | undefined} Part */

/**
 * Gives `parent` these children, and touches none that is already in its place.
 * @param {Element} parent
 * @param {Part[]} parts
 */
export function arrange(parent, parts) {
  const children = parts.filter((part) => part instanceof Element);
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
}

export class Elements {
  /** @type {Map<string, {look: string, element: HTMLElement}>} */
  #drawn = new Map();
  /** @type {Map<string, {look: string, element: HTMLElement}>} */
  #earlier = new Map();

  /** Starts a drawing. An element that the drawing does not ask for is forgotten. */
  begin() {
    [this.#earlier, this.#drawn] = [this.#drawn, new Map()];
  }

  /**
   * The element of that name, which is made again only if what it shows has changed.
   * @param {string} name
   * @param {unknown} shown
   * @param {() => HTMLElement} make
   */
  get(name, shown, make) {
    const [look, kept] = [JSON.stringify(shown), this.#earlier.get(name)];
    const element = kept && kept.look === look ? kept.element : make();
    this.#drawn.set(name, { look, element });
    return element;
  }
}
