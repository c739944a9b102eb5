// The notebook: every close-up that the team has seen. It opens over whatever else is open, and changes nothing.

import { button, capital, fill, h, icon } from "../dom.js";
import { say } from "../labels.js";
import { closeUpFigures } from "./figures.js";
import { iconButton, openSheet, sheetBody } from "./parts.js";
import { Picture } from "./picture.js";

/** For each thing, its close-ups. Both are newest first. */
function byThing(closeUps) {
  const things = new Map();
  for (const closeUp of [...closeUps].reverse())
    things.set(closeUp.thing, [...(things.get(closeUp.thing) ?? []), closeUp]);
  return [...things.values()];
}

function preview({ picture, layers, document, text }) {
  if (picture) return new Picture().draw({ image: picture.image }, layers).element;
  return document ? h("pre", {}, document) : h("p", {}, text);
}

export class Notebook {
  #speaker;
  #pin;
  #body = sheetBody();
  #back = iconButton("back", say("notebook-all-notes"), () => this.#showIndex());
  #index;
  #opened = null; // the card whose page is showing, and how far the index was scrolled

  /** `pin(closeUp)`, if given, keeps a note beside the lock that is open. */
  constructor(closeUps, speaker, pin) {
    this.#speaker = speaker;
    this.#pin = pin;
    const cards = byThing(closeUps).map((looks) => h("li", {}, this.#card(looks)));
    this.#index = cards.length ? h("ul.note-index", {}, cards) : h("p.prose", {}, say("notebook-empty"));
    this.dialog = openSheet(".notebook", say("notebook-title"), { before: [this.#back] }, this.#body);
    this.#showIndex();
  }

  #card(looks) {
    const content = [
      h("div.preview", { "aria-hidden": true }, preview(looks[0])),
      h("span", {}, capital(looks[0].name)),
    ];
    return button(".index-card", content, (event) => this.#showPage(looks, event.currentTarget));
  }

  #showIndex() {
    fill(this.#body, this.#index);
    this.#body.scrollTo(0, this.#opened?.scrollTop ?? 0);
    this.#opened?.card.focus({ preventScroll: true });
    this.#back.hidden = true;
  }

  #showPage(looks, card) {
    this.#opened = { card, scrollTop: this.#body.scrollTop };
    const title = h("h3", { tabindex: -1 }, capital(looks[0].name));
    const look = (closeUp, index) =>
      h(
        "article.prose",
        {},
        h("div.note-head", {}, index ? h("h4.label", {}, say("notebook-earlier")) : title, this.#pinButton(closeUp)),
        closeUpFigures(closeUp, this.#speaker),
      );
    fill(this.#body, looks.map(look));
    this.#body.scrollTo(0, 0);
    this.#back.hidden = false;
    title.focus({ preventScroll: true });
  }

  #pinButton(closeUp) {
    const pin = () => {
      this.dialog.close();
      this.#pin(closeUp);
    };
    return this.#pin && button(".chip.verb", [icon("pin"), say("notebook-pin")], pin);
  }
}
