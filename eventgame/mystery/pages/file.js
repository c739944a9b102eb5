// The pane that scrolls: the hint, the testimony, the key to the furniture and the transcript.

import { h } from "../dom.js";
import { markingMore } from "../scrolling.js";

const GAP_PIXELS = 2;

export class CaseFile {
  element = markingMore(h("div.file"));

  toTop() {
    this.element.scrollTo(0, 0);
  }

  /** Scroll as little as will show a part between what sticks to the pane's top and bottom. Its top comes first. */
  show(part) {
    const pane = this.element;
    const heightIfStuck = (each) => (getComputedStyle(each).position === "sticky" ? each.offsetHeight : 0);
    const stuck = (selector) => Math.max(0, ...[...pane.querySelectorAll(selector)].map(heightIfStuck));
    const [frame, box] = [pane, part].map((each) => each.getBoundingClientRect());
    const above = box.top - frame.top - stuck(".note-card, .note-card > header") - GAP_PIXELS;
    const below = box.bottom - frame.bottom + stuck(".note-card > .row") + GAP_PIXELS;
    pane.scrollTop += Math.min(above, Math.max(below, 0));
  }

  /** Redraw, and keep in place whatever is being read. Safari has no scroll anchoring, and none anchors at the top. */
  keepingPlace(redraw) {
    const pane = this.element;
    const parts = () => [...pane.querySelectorAll(":scope > :not(.testimony, .brief), .testimony > li")];
    const topOf = (part) => part.getBoundingClientRect().top;
    const index = parts().findIndex((part) => part.offsetHeight && part.getBoundingClientRect().bottom > topOf(pane));
    const [before, wasAtTop] = [index < 0 ? 0 : topOf(parts()[index]), pane.scrollTop === 0];
    redraw();
    const moved = index < 0 || !parts()[index].offsetHeight ? 0 : topOf(parts()[index]) - before;
    // A tall pane has room for a new card above what is being read.
    if (moved && !(wasAtTop && moved < pane.clientHeight / 3)) pane.scrollTop += moved;
  }
}
