// The widget for a sequence of button presses.

import { button, fill, h, icon } from "../dom.js";
import { say } from "../labels.js";
import { face, startingWith, styleOf } from "./choices.js";
import { eighthsOf } from "./directions.js";

const ARROW_KEYS = { ArrowUp: 0, ArrowRight: 2, ArrowDown: 4, ArrowLeft: 6 };
// The row and column of each direction, clockwise from up.
const PAD_PLACES = ["1 / 2", "1 / 3", "2 / 3", "3 / 3", "3 / 2", "3 / 1", "2 / 1", "1 / 1"];

export class ButtonPad {
  #choices;
  #style;
  #sound;
  #pressed = [];
  #steps = h("ol.display.steps", { "aria-label": say("lock-pressed"), "aria-live": "polite" });
  #keys;
  #prompt;

  /** `sound(choice)` plays a choice's sound, if it has one. */
  constructor({ buttons: choices, any_order: isAnyOrder }, sound) {
    this.#prompt = say(isAnyOrder ? "lock-press-any-order" : "lock-press-in-order");
    this.#choices = choices;
    this.#style = styleOf(choices);
    this.#sound = sound;
    this.#keys = choices.map((choice, index) => {
      const place = { "--place": PAD_PLACES[eighthsOf(choice.id)] ?? "auto", "--along": index / choices.length };
      return button(".key", face(choice, this.#style), () => this.#press(choice), place);
    });
    const erase = button(".key", icon("erase"), () => this.#erase(), { "aria-label": say("lock-erase") });
    const enter = h("button.key.primary", { "aria-label": say("lock-submit") }, icon("tick"));
    const columns = choices.length <= 4 ? choices.length : Math.min(4, Math.ceil(Math.sqrt(choices.length)));
    this.element = h(
      `div.button-pad.of-${this.#style}`,
      {},
      h("div.readout", {}, this.#steps, erase, enter),
      h("div.pad", { "--columns": columns }, this.#keys),
    );
    this.reset();
  }

  get code() {
    return this.#pressed.map(({ id }) => id).join(", ");
  }

  reset() {
    this.#pressed = [];
    fill(this.#steps, h("li.prompt", {}, this.#prompt));
  }

  /** An arrow key presses its direction, and a letter the one button that starts with it. Returns that button. */
  keyDown(event) {
    if (event.key === "Backspace") this.#erase();
    const isArrow = this.#style === "directions" && event.key in ARROW_KEYS;
    const meant = isArrow
      ? this.#choices.filter(({ id }) => eighthsOf(id) === ARROW_KEYS[event.key])
      : startingWith(this.#choices, event);
    if (meant.length !== 1) return null;
    event.preventDefault();
    this.#press(meant[0]);
    return this.#keys[this.#choices.indexOf(meant[0])];
  }

  #press(choice) {
    if (!this.#pressed.length) fill(this.#steps);
    this.#pressed.push(choice);
    this.#steps.append(h("li", {}, face(choice, this.#style)));
    this.#steps.scrollTop = this.#steps.scrollHeight;
    this.#sound(choice);
  }

  #erase() {
    this.#pressed.pop();
    if (this.#pressed.length) this.#steps.lastChild.remove();
    else this.reset();
  }
}
