// The widget for a row of dials. Each turns by its arrows, by dragging, and by the arrow keys.

import { button, fill, h, icon } from "../dom.js";
import { say } from "../labels.js";
import { face, startingWith, styleOf } from "./choices.js";

const DRAG_PIXELS_PER_STEP = 28;

export class Dials {
  #dials;

  /** `sound(choice)` plays a choice's sound, if it has one. */
  constructor(dials, sound) {
    this.#dials = dials.map((choices, index) => new Dial(choices, index + 1, sound));
    const row = h(
      "div.dial-row",
      {},
      this.#dials.map((dial) => dial.element),
    );
    this.element = h("div.dials", {}, row, h("button.key.primary", {}, icon("tick"), say("lock-submit")));
  }

  get code() {
    return this.#dials.map((dial) => dial.choice.id).join(", ");
  }

  /** As on a real padlock, the dials stay where they were left. */
  reset() {}

  /** Returns the dial that should have the focus, if the key was one of theirs. */
  keyDown(event) {
    const at = Math.max(
      0,
      this.#dials.findIndex((dial) => dial.element.contains(event.target)),
    );
    const dial = this.#dials[at];
    const turn = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    let move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const typed = startingWith(dial.choices, event);
    if (!turn && !move && !typed.length) return null;
    event.preventDefault();
    if (turn) dial.turn(turn);
    if (typed.length) dial.turnTo(typed[(typed.indexOf(dial.choice) + 1) % typed.length]);
    if (typed.length === 1) move = 1;
    return (this.#dials[at + (move ?? 0)] ?? dial).wheel;
  }
}

class Dial {
  #index = 0;
  #style;
  #sound;
  #dragY = null;

  constructor(choices, number, sound) {
    this.choices = choices;
    this.#style = styleOf(choices);
    this.#sound = sound;
    this.wheel = h("div.wheel", {
      role: "spinbutton",
      tabindex: 0,
      "aria-label": say("lock-dial-name", { number }),
      "aria-valuemin": 1,
      "aria-valuemax": choices.length,
      onpointerdown: (event) => {
        this.wheel.setPointerCapture(event.pointerId);
        this.#dragY = event.y;
      },
      onpointermove: (event) => this.#drag(event),
      onlostpointercapture: () => (this.#dragY = null),
    });
    // The wheel takes the arrow keys, so Tab need not stop at these. They are for fingers, with a screen reader too.
    const arrow = (name, step, label) =>
      button(".turn", icon(name), () => this.turn(step), { "aria-label": say(label, { number }), tabindex: -1 });
    const [forward, back] = [arrow("more", 1, "lock-dial-forward"), arrow("less", -1, "lock-dial-back")];
    const longest = Math.max(...choices.map(({ name }) => name.length));
    this.element = h("div.dial", { "--letters": longest }, forward, this.wheel, back);
    this.#draw(0);
  }

  get choice() {
    return this.choices[this.#index];
  }

  turn(steps) {
    this.#index = (this.#index + steps + this.choices.length) % this.choices.length;
    this.#draw(Math.sign(steps));
    this.#sound(this.choice);
  }

  turnTo(choice) {
    this.turn(this.choices.indexOf(choice) - this.#index);
  }

  #drag(event) {
    if (this.#dragY === null || Math.abs(event.y - this.#dragY) < DRAG_PIXELS_PER_STEP) return;
    this.turn(Math.sign(event.y - this.#dragY));
    this.#dragY = event.y;
  }

  /** The next choice shows above the chosen one, and the last below, as on a drum. */
  #draw(direction) {
    const faces = [1, 0, -1].map((step) =>
      face(this.choices.at((this.#index + step) % this.choices.length), this.#style),
    );
    fill(this.wheel, h("div.drum", { "--turned": direction, "aria-hidden": true }, faces));
    this.wheel.setAttribute("aria-valuenow", this.#index + 1);
    this.wheel.setAttribute("aria-valuetext", this.choice.name);
    this.wheel.classList.toggle("has-signs", faces[1].matches(".signed"));
  }
}
