// The match's secrets, variables, codes and things.

import { button, h } from "../dom.js";
import { redraw } from "./parts.js";

const TITLES = { variables: "Variables", codes: "Codes", secrets: "Secrets", things: "Things" };

export class Facts {
  element = h("div.facts");
  #send;

  constructor(send) {
    this.#send = send;
  }

  draw({ facts }) {
    const redrawSecrets = () => this.#send({ type: "restart", new_secrets: true });
    const sections = Object.entries(TITLES).filter(([name]) => facts[name].length);
    redraw(this.element, facts, () => [
      h(
        "p.muted",
        {},
        sections.length ? "What has changed since the start is marked." : "This story has no state but its room.",
      ),
      sections.map(([name, title]) => [
        h("table", {}, h("caption.label", {}, title), h("tbody", {}, facts[name].map(row))),
        name === "secrets" && button("", "Restart with new secrets", redrawSecrets, { "data-key": "secrets" }),
      ]),
    ]);
  }
}

function row([name, value, hasChanged]) {
  const cell = h("td", {}, value, hasChanged && h("span.unseen", {}, " (changed)"));
  return h(hasChanged ? "tr.changed" : "tr", {}, h("th", { scope: "row" }, name), cell);
}
