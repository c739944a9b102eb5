// The verbs for one thing, beside whatever was tapped.

import { button, fill, h } from "../dom.js";

const GAP = 8;

export class Menu {
  element = h("div.menu", { role: "dialog", hidden: true, onkeydown: (event) => this.#key(event) });
  #anchor = null;

  constructor(signal) {
    const isOutside = (target) => !this.element.contains(target) && !this.#anchor?.contains(target);
    document.addEventListener("pointerdown", (event) => isOutside(event.target) && this.close(), { signal });
    addEventListener("scroll", () => this.#place(), { signal, capture: true });
    addEventListener("resize", () => this.#place(), { signal });
  }

  /** `groups` is a list of `[heading, choices]`, and each choice is `[label, action]`. A second tap closes it. */
  open(anchor, title, groups) {
    const wasOpen = anchor === this.#anchor;
    this.close();
    if (wasOpen) return;
    const choice = ([label, action]) =>
      button(".chip", label, () => {
        this.close();
        action();
      });
    const sections = groups
      .filter(([, choices]) => choices.length)
      .map(([heading, choices]) => [
        heading && h("p.label", { "aria-hidden": true }, heading),
        h("div.chips", { role: "group", "aria-label": heading || "Verbs" }, choices.map(choice)),
      ]);
    fill(this.element, h("h3", {}, title), sections);
    this.element.ariaLabel = title;
    this.element.hidden = false;
    this.#anchor = anchor;
    anchor.ariaExpanded = "true";
    this.#place();
    this.element.querySelector("button")?.focus({ preventScroll: true });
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
