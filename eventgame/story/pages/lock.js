// Entering a code. The page is never told how long the code is, so nothing is tried until the player says so.
//
// A lock outlives the dialogs that show it, so a half-entered code is still there on the next visit. Its widget has
// `element`, `code`, `reset()`, and `keyDown(event)`, which may return the element that the key has worked.

import { button, fill, h } from "../dom.js";
import { say } from "../labels.js";
import { ButtonPad } from "./button-pad.js";
import { Dials } from "./dials.js";
import { Keypad, WordLock } from "./keypad.js";
import { whileWaiting } from "./parts.js";
import { eventsOf } from "./things.js";

// After these refusals the code has not been judged, so it is worth keeping.
const UNJUDGED = ["not_here", "not_ready", "cooling", "not_a_number"];

export class Lock {
  /** Called with the answer to each try, and whether the lock took the code. Set by whoever is showing the lock. */
  onAnswer = () => {};
  /** Called if an answer is slow to come. Set likewise. */
  onWaiting = () => {};
  /** The close-ups from the notebook that the player is keeping beside this lock, by their things. */
  pinned = new Map();

  #send;
  #speaker;
  #widget;
  #otherWidget = null;
  #caption = h("p.lock-caption");
  #countdown = h("p.countdown", { role: "timer" });
  #tried = h("div.tried");
  #timer = null;
  #isWaiting = false;
  #lastWorked = null;

  constructor(keypad, speaker, send) {
    this.#send = send;
    this.#speaker = speaker;
    this.sounds = [keypad.buttons ?? [], keypad.dials ?? []].flat(2).flatMap(({ sound }) => sound ?? []);
    this.#widget = this.#widgetFor(keypad);
    if (keypad.buttons || keypad.dials) this.#otherWidget = new WordLock();
    this.element = h(
      "form.lock",
      { onsubmit: (event) => this.#submit(event), onclick: (event) => this.#clicked(event) },
      this.#widget.element,
      this.sounds.length > 0 && this.#caption,
      this.#countdown,
      this.#tried,
      this.#otherWidget && button(".quiet.swap", say("lock-type-instead"), (event) => this.#swap(event.currentTarget)),
    );
    this.element.addEventListener("focusout", ({ target }) => target === this.#lastWorked && (this.#lastWorked = null));
  }

  focus() {
    this.#widget.element.querySelector("input, .wheel, .pad button").focus();
  }

  /** Takes the keys of the whole dialog, so that a code can be typed without first finding the lock. */
  keyDown(event) {
    const { target, key } = event;
    if (target.matches("input") || !this.element.isConnected) return;
    // Enter presses a key that Tab has reached. On one that has the focus only from being used, it tries the code.
    if (key === "Enter" && (target === this.#lastWorked || target.matches(".wheel"))) {
      event.preventDefault();
      this.element.requestSubmit();
    } else {
      this.#work(this.#widget.keyDown(event));
    }
  }

  /** List the wrong codes that the team has tried, each `{name, code}`. They go beneath the keys, which stay put. */
  showTried(tries) {
    const item = ({ name, code }) => h("li", {}, h("b", {}, code), " ", h("bdi", {}, name));
    const list = h("ul", { "aria-label": say("lock-tried"), tabindex: 0 }, tries.map(item));
    fill(this.#tried, tries.length > 0 && [h("p.label", { "aria-hidden": true }, say("lock-tried")), list]);
  }

  /** Count down the time for which the lock takes no code. */
  coolFor(seconds) {
    const end = performance.now() + seconds * 1000;
    const tick = () => {
      const left = Math.ceil((end - performance.now()) / 1000);
      fill(this.#countdown, left > 0 && say("lock-countdown", { seconds: left }));
      this.element.classList.toggle("cooling", left > 0);
      clearTimeout(this.#timer);
      if (left > 0) this.#timer = setTimeout(tick, 250);
    };
    tick();
  }

  #widgetFor(keypad) {
    const sound = (choice) => {
      fill(this.#caption, choice.sound && `♪ ${choice.sound.caption}`);
      if (choice.sound) this.#speaker.strike(choice.sound);
    };
    if (keypad.kind === "buttons") return new ButtonPad(keypad, sound);
    if (keypad.kind === "dials") return new Dials(keypad.dials, sound);
    return ["digits", "number"].includes(keypad.kind) ? new Keypad(keypad) : new WordLock();
  }

  #clicked(event) {
    const isByPointer = event.detail > 0;
    if (isByPointer) this.#work(event.target.closest(".key, .turn"));
  }

  #work(element) {
    if (!element) return;
    element.focus();
    this.#lastWorked = element;
  }

  #swap(swapButton) {
    this.#widget.element.replaceWith(this.#otherWidget.element);
    [this.#widget, this.#otherWidget] = [this.#otherWidget, this.#widget];
    fill(swapButton, this.#widget instanceof WordLock ? say("lock-use-instead") : say("lock-type-instead"));
    this.focus();
  }

  async #submit(event) {
    event.preventDefault();
    const widget = this.#widget;
    const { code } = widget;
    if (!code.trim() || this.#isWaiting) return;
    this.#isWaiting = true;
    this.element.classList.remove("wrong");
    const answer = await whileWaiting(this.#send(code), () => this.onWaiting());
    this.#isWaiting = false;
    const failure = eventsOf(answer).find(({ type }) => type === "refused" || type === "wrong_answer");
    const isError = !answer || answer.type === "error";
    if (!isError && !UNJUDGED.includes(failure?.reason) && widget.code === code) widget.reset();
    if (failure) this.element.classList.add("wrong");
    this.element.addEventListener("animationend", () => this.element.classList.remove("wrong"), { once: true });
    this.onAnswer(answer, !failure && !isError);
  }
}
