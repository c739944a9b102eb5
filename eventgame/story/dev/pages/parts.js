// Small pieces that several parts of the panel use.

import { button, fill, h, keepingFocus } from "../dom.js";
import { fillIfChanged } from "../story/parts.js";

/** Fill an element unless it was last drawn from equal data, and keep the focus on what has the same `data-key`. */
export function redraw(element, data, build) {
  keepingFocus(element, () => fillIfChanged(element, data, build), element.closest("[tabindex]") ?? element);
}

export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Some TOML to be pasted into the story, with a button that copies it. */
export class Snippet {
  #text = h("pre.code");
  #status = h("span.muted", { role: "status" });

  constructor(label) {
    const copy = button(".primary", `Copy the ${label}`, () => this.#copy());
    this.element = h("div.snippet", { hidden: true }, h("div.row", {}, copy, this.#status), this.#text);
  }

  set text(text) {
    if (text !== this.#text.textContent) fill(this.#status);
    this.element.hidden = !text;
    this.#text.textContent = text;
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#text.textContent);
      fill(this.#status, "Copied.");
    } catch {
      getSelection().selectAllChildren(this.#text);
      fill(this.#status, "The browser would not copy it. It is selected, for you to copy.");
    }
  }
}
