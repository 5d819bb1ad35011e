// A window with no layout and no drawing. This adds what the site's scripts need and happy-dom lacks.

import { DOMRect, Element, Event, HTMLCanvasElement, HTMLDialogElement, HTMLElement, Window } from "happy-dom";

const SETTINGS = {
  errorCapture: "disabled",
  device: { prefersReducedMotion: "reduce" },
  navigator: { maxTouchPoints: 1 },
};
const WIDTH = 390;
// The recorder measures its tray, and here finds room for four rows of six cards.
const [TRAY_HEIGHT, CELL] = [188, 44];
const TRAY_STYLE = { gridTemplateColumns: "1fr 1fr 1fr 1fr 1fr 1fr", rowGap: "4px", getPropertyValue: () => "" };

Object.defineProperties(HTMLElement.prototype, {
  clientWidth: { value: WIDTH },
  clientHeight: { value: TRAY_HEIGHT },
  offsetHeight: { value: CELL },
  ariaLabel: {
    get() {
      return this.getAttribute("aria-label");
    },
    set(text) {
      this.setAttribute("aria-label", text);
    },
  },
});

// A tap on a track goes to the nearest box, so an element's children lie side by side.
Element.prototype.getBoundingClientRect = function () {
  return new DOMRect(CELL * [...(this.parentElement?.children ?? [])].indexOf(this), 0, CELL, CELL);
};

HTMLCanvasElement.prototype.getContext = () => ({ measureText: (text) => ({ width: 12 * text.length }) });

HTMLDialogElement.prototype.showModal = function () {
  this.open = true;
  this.querySelector("[autofocus]")?.focus();
};

// A browser tells of a dialog's closing only after the script that closed it has finished.
HTMLDialogElement.prototype.close = function () {
  if (this.open) this.ownerDocument.defaultView.setTimeout(() => this.dispatchEvent(new Event("close")));
  this.open = false;
};

export function newWindow(url) {
  const window = new Window({ url, width: WIDTH, height: 664, settings: SETTINGS });
  return Object.assign(window, { structuredClone, getComputedStyle: () => TRAY_STYLE });
}
