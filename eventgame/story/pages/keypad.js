// The widgets for a code that is typed: a keypad for digits or a number, and a line for words.

import { button, h, icon } from "../dom.js";
import { say } from "../labels.js";

function isCharacter({ key, ctrlKey, metaKey, altKey }) {
  return [...key].length === 1 && key !== " " && !ctrlKey && !metaKey && !altKey;
}

export class CodeLine {
  constructor(properties = {}) {
    this.display = h("input.display", {
      "aria-label": say("lock-code"),
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
      enterkeyhint: "go",
      maxlength: 200,
      ...properties,
    });
  }

  get code() {
    return this.display.value;
  }

  reset() {
    this.display.value = "";
  }

  /** What is typed while something else has the focus belongs in the display too. */
  keyDown(event) {
    if (isCharacter(event) || event.key === "Backspace") this.display.focus();
  }
}

export class WordLock extends CodeLine {
  constructor() {
    super({ placeholder: say("lock-type-code") });
    this.element = h("div.word-lock", {}, this.display, h("button.primary", {}, say("lock-submit")));
  }
}

export class Keypad extends CodeLine {
  constructor({ kind, marks, decimal_mark: point = "." }) {
    super({ inputmode: "none" }); // a phone's own keyboard would cover the keys
    const key = (value, label, sign = value) =>
      button(".key", sign, () => (this.display.value += value), { "aria-label": label });
    const erase = () => (this.display.value = this.display.value.slice(0, -1));
    const eraseKey = button(".key", icon("erase"), erase, { "aria-label": say("lock-erase") });
    const enterKey = h("button.key.primary", { "aria-label": say("lock-submit") }, icon("tick"));
    const signs = () => [key("-", say("lock-minus"), "−"), key(point, say("lock-decimal-mark"))];
    const extras = kind === "number" ? signs() : marks && [key("*"), key("#")];
    const [left, right] = extras || [eraseKey, enterKey];
    this.element = h(
      "div.keypad",
      {},
      h("div.readout", {}, this.display, extras && [eraseKey, enterKey]),
      h(
        "div.keys",
        {},
        [..."123456789"].map((digit) => key(digit)),
        left,
        key("0"),
        right,
      ),
    );
  }
}
