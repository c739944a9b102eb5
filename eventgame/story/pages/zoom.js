// A picture or document over the whole screen. It zooms by pinch, wheel, double tap, buttons, and the + and - keys.

import { capital, h } from "../dom.js";
import { say } from "../labels.js";
import { iconButton, openSheet } from "./parts.js";

const MOST_SCALE = 6;
const STEP = 1.5;

export function openZoom(title, content) {
  new Zoom(title, content);
}

class Zoom {
  #scale = 1;
  #pointers = new Map();
  #content;
  #pane;

  constructor(title, content) {
    this.#content = content;
    this.#pane = h(
      "div.zoom-pane",
      {
        tabindex: 0,
        autofocus: true,
        onpointerdown: (event) => this.#press(event),
        onpointermove: (event) => this.#move(event),
        onlostpointercapture: (event) => this.#pointers.delete(event.pointerId),
        ondblclick: (event) => this.#zoomBy(this.#scale > 2 ? 0 : 2.5, event),
        onwheel: (event) => {
          event.preventDefault();
          this.#zoomBy(Math.exp(-event.deltaY / 400), event);
        },
      },
      content,
    );
    const after = [
      iconButton("zoom-out", say("zoom-out"), () => this.#zoomBy(1 / STEP)),
      iconButton("zoom-in", say("zoom-in"), () => this.#zoomBy(STEP)),
    ];
    const dialog = openSheet(".zoom", capital(title), { after }, this.#pane);
    dialog.addEventListener("keydown", (event) => {
      const factor = { "+": STEP, "=": STEP, "-": 1 / STEP }[event.key];
      if (factor && !event.ctrlKey && !event.metaKey) this.#zoomBy(factor);
    });
  }

  /** The point under `{x, y}`, by default the middle of the pane, stays where it is. */
  #zoomBy(factor, at) {
    const pane = this.#pane.getBoundingClientRect();
    const { x, y } = at ?? { x: pane.x + pane.width / 2, y: pane.y + pane.height / 2 };
    const before = this.#content.getBoundingClientRect();
    this.#scale = Math.max(1, Math.min(MOST_SCALE, this.#scale * factor));
    this.#pane.style.setProperty("--scale", this.#scale);
    const after = this.#content.getBoundingClientRect();
    this.#pane.scrollBy(
      after.x + ((x - before.x) / before.width) * after.width - x,
      after.y + ((y - before.y) / before.height) * after.height - y,
    );
  }

  #press(event) {
    if (event.target === this.#pane && event.pointerType === "mouse") return; // it may be on a scroll bar
    this.#pane.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
  }

  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.#pointers.values()].find((each) => each !== last);
    this.#pointers.set(event.pointerId, event);
    if (other) {
      const distance = (from) => Math.hypot(from.x - other.x, from.y - other.y) || 1;
      this.#zoomBy(distance(event) / distance(last), other);
    } else {
      this.#pane.scrollBy(last.x - event.x, last.y - event.y);
    }
  }
}
