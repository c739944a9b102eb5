// The verbs for one thing of a format 1 story, beside whatever was tapped.

import { button, h, keepingFocus } from "../dom.js";
import { say } from "../labels.js";
import { fillIfChanged } from "./parts.js";

const GAP = 8;

export class Menu {
  element = h("div.menu", { role: "dialog", hidden: true, onkeydown: (event) => this.#key(event) });
  #anchor = null;
  #groups = null;

  constructor(signal) {
    const isOutside = (target) => !this.element.contains(target) && !this.#anchor?.contains(target);
    document.addEventListener("pointerdown", (event) => isOutside(event.target) && this.close(), { signal });
    addEventListener("scroll", () => this.#place(), { signal, capture: true });
    addEventListener("resize", () => this.#place(), { signal });
  }

  /**
   * `groups()` gives a list of `[heading, choices]`, in which each choice is `[label, action]`, or null once there is
   * nothing to offer. A second tap closes the menu.
   */
  open(anchor, title, groups) {
    const wasOpen = anchor === this.#anchor;
    this.close();
    if (wasOpen) return;
    this.#groups = groups;
    this.element.ariaLabel = title;
    this.element.hidden = false;
    this.#draw(anchor);
    this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /** Stay open through another player's move, beside whatever in `page` now stands for the same thing. */
  redraw(page) {
    if (!this.#anchor) return;
    const twins = page.querySelectorAll(`[data-key="${CSS.escape(this.#anchor.dataset.key)}"]`);
    const anchor = this.#anchor.isConnected ? this.#anchor : [...twins].at(this.#anchor.matches(".marker") ? 0 : -1);
    if (anchor && this.#groups()) keepingFocus(this.element, () => this.#draw(anchor), anchor);
    else this.close();
  }

  #draw(anchor) {
    const groups = this.#groups().filter(([, choices]) => choices.length);
    const choice = ([label, action]) => {
      const choose = () => {
        this.close();
        action();
      };
      return button(".chip", label, choose, { "data-key": label });
    };
    const section = ([heading, choices]) => [
      heading && h("p.label", { "aria-hidden": true }, heading),
      h("div.chips", { role: "group", "aria-label": heading || say("story-verbs") }, choices.map(choice)),
    ];
    const title = this.element.ariaLabel;
    fillIfChanged(this.element, [anchor.dataset.key, groups], () => [h("h3", {}, title), groups.map(section)]);
    this.#anchor = anchor;
    anchor.ariaExpanded = "true";
    this.#place();
  }

  close() {
    if (!this.#anchor) return;
    if (this.element.contains(document.activeElement) && this.#anchor.tabIndex >= 0) {
      this.#anchor.focus({ preventScroll: true });
    }
    this.#anchor.ariaExpanded = "false";
    this.#anchor = null;
    this.element.hidden = true;
  }

  #place() {
    if (!this.#anchor) return;
    const anchor = this.#anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const within = (value, most) => Math.max(GAP, Math.min(value, most - GAP));
    const fitsBelow = anchor.bottom + height + 2 * GAP < innerHeight;
    const top = fitsBelow ? anchor.bottom + GAP : anchor.top - GAP - height;
    this.element.style.left = `${within(anchor.left + anchor.width / 2 - width / 2, innerWidth - width)}px`;
    this.element.style.top = `${within(top, innerHeight - height)}px`;
  }

  #key(event) {
    if (event.key === "Escape") this.close();
    const steps = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 };
    if (!steps[event.key]) return;
    event.preventDefault();
    const buttons = [...this.element.querySelectorAll("button")];
    buttons.at((buttons.indexOf(document.activeElement) + steps[event.key]) % buttons.length).focus();
  }
}
