// Entering a code. The page is never told how long the code is, so nothing is tried until the player says so.

import { button, capital, fill, h, icon, openDialog } from "../dom.js";

export class Keypad {
  #dialog;
  #display;
  #reply = h("p.reply", { role: "status" });
  #send;
  #isWaiting = false;

  constructor(thing, send) {
    this.thing = thing;
    this.#send = send;
    const hasDigits = thing.keypad.kind === "digits";
    this.#display = h("input.display", {
      "aria-label": "Code",
      inputmode: hasDigits ? "none" : "text", // a phone's own keyboard would cover the keys
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
      autofocus: true,
      maxlength: 200,
    });
    const keys = hasDigits ? this.#keys() : h("button.primary", {}, "Enter");
    const form = h("form", { onsubmit: (event) => this.#submit(event) }, this.#display, keys, this.#reply);
    this.#dialog = openDialog(".keypad", capital(thing.name), form);
  }

  close() {
    this.#dialog.close();
  }

  #keys() {
    const display = this.#display;
    const digit = (value) => button(".key", value, () => (display.value += value));
    const erase = () => (display.value = display.value.slice(0, -1));
    // Digits typed while a key has the focus belong in the display too.
    const onkeydown = (event) => /^(\d|Backspace)$/.test(event.key) && display.focus();
    return h(
      "div.keys",
      { onkeydown },
      [..."123456789"].map(digit),
      button(".key", icon("erase"), erase, { "aria-label": "Delete" }),
      digit("0"),
      h("button.key.primary", { "aria-label": "Enter" }, icon("tick")),
    );
  }

  async #submit(event) {
    event.preventDefault();
    const code = this.#display.value;
    if (!code.trim() || this.#isWaiting) return;
    this.#isWaiting = true;
    this.#display.classList.remove("wrong");
    fill(this.#reply);
    const answer = await this.#send(code);
    this.#isWaiting = false;
    if (answer?.type === "error" || answer?.events.some((each) => each.type === "refused")) {
      fill(this.#reply, answer.text ?? answer.message);
      this.#display.value = "";
      this.#display.classList.add("wrong");
    } else {
      this.close();
    }
  }
}
