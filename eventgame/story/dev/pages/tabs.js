// A row of tabs. Tab reaches the row, and the arrow keys move along it.

import { button, fill, h } from "../dom.js";

export class Tabs {
  #tabs = new Map(); // by name
  #onChoose;
  chosen = null;

  /** `parts` has, by name, an object with an `element`. */
  constructor(parts, onChoose) {
    this.#onChoose = onChoose;
    for (const [name, { element }] of Object.entries(parts)) {
      const badge = h("span.badge");
      const links = { id: `tab-${name}`, role: "tab", "aria-controls": `part-${name}` };
      const tab = button("", [name, badge], () => this.choose(name), links);
      const about = { id: `part-${name}`, role: "tabpanel", "aria-labelledby": tab.id, tabindex: 0 };
      this.#tabs.set(name, { tab, badge, pane: h("div.part", about, element) });
    }
    const all = [...this.#tabs.values()];
    const onkeydown = (event) => this.#keyDown(event);
    const row = h(
      "div.tab-row",
      { role: "tablist", "aria-label": "Tools", onkeydown },
      all.map(({ tab }) => tab),
    );
    this.element = h(
      "div.tabs",
      {},
      row,
      all.map(({ pane }) => pane),
    );
  }

  /** A name that is no tab's chooses the first. */
  choose(name) {
    this.chosen = this.#tabs.has(name) ? name : [...this.#tabs.keys()][0];
    for (const [each, { tab, pane }] of this.#tabs) {
      pane.hidden = each !== this.chosen;
      tab.setAttribute("aria-selected", !pane.hidden);
      tab.tabIndex = pane.hidden ? -1 : 0;
    }
    this.#onChoose(this.chosen);
  }

  /** `sign` is for the eye, and `meaning` for a screen reader. */
  mark(name, { sign, meaning, tone }) {
    const { badge } = this.#tabs.get(name);
    badge.dataset.tone = tone;
    fill(badge, h("span", { "aria-hidden": true }, sign), h("span.unseen", {}, `, ${meaning}`));
  }

  #keyDown(event) {
    const names = [...this.#tabs.keys()];
    const at = names.indexOf(this.chosen);
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.choose(names.at(next));
    this.#tabs.get(this.chosen).tab.focus();
  }
}
