// The frame of a poster that is not a table: its title, its occasion and the site's mark.

import { h } from "../dom.js";
import { signature } from "../showing/screen.js";

/** @type {(titles: string[], about: string[], content: unknown) => HTMLElement} */
export const posterOf = (titles, about, content) =>
  h(
    ".sheet",
    h(
      "header",
      h(
        "h1",
        titles.map((title) => h("bdi", title)),
      ),
      h("p", h("bdi", about.join(" · "))),
      signature(),
    ),
    content,
  );
