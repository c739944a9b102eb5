// The tools, Undo and Redo. A tool whose mark is about one person wears the token of the person in hand.

import { fill, h, icon } from "../dom.js";
import { TOOLS } from "./tools.js";

export class Toolbar {
  tool = TOOLS.place;
  #labels = new Map();
  #badge = h("b.in-hand");

  constructor(onChange, ...buttons) {
    for (const tool of Object.values(TOOLS)) {
      const onchange = () => {
        this.tool = tool;
        onChange();
      };
      const input = h("input", { type: "radio", name: "tool", checked: tool === this.tool, onchange });
      this.#labels.set(tool, h("label", {}, input, h("span", {}, icon(tool.icon), tool.label)));
    }
    const segments = h("div.segments", { role: "radiogroup", "aria-label": "Tool" }, [...this.#labels.values()]);
    this.element = h("div.tools", {}, segments, buttons);
  }

  /** `cued` is the tool that a hint or the guide calls for, if any. */
  draw(token, cued) {
    for (const [tool, label] of this.#labels) label.classList.toggle("cued", tool === cued && tool !== this.tool);
    this.#labels.get(this.tool).append(fill(this.#badge, this.tool.isPersonal && token));
  }
}
