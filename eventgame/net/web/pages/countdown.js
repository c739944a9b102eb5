// The time that is left, for the bar and for any dialog that covers it. It runs on between messages by the browser's
// monotonic clock.

import { button, fill, h, icon } from "./dom.js";
import { say } from "./labels.js";

const TICK_MS = 200;
const SHORT_OF_TIME_MS = 60_000;

/** "4:05", or "+0:12" in overtime. Hours are told in minutes, which takes less of the bar. */
function timeText(left) {
  const seconds = Math.abs(Math.ceil(left / 1000));
  return `${left <= -1000 ? "+" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The place for the time in a dialog's header, which is made when it is first wanted. */
function copyIn(header) {
  const make = () => h("span.time-left", { "aria-hidden": true });
  return header.querySelector(".time-left") ?? header.querySelector("h2").insertAdjacentElement("afterend", make());
}

export class Countdown {
  element = h("div.time-left", { role: "timer", "aria-label": say("clock-time-left"), hidden: true });
  #time = h("span");
  #state = h("span.clock-state");
  #button = null;
  #phase = null;
  #left = null;
  #setAt = 0;
  #least = 0;

  constructor(signal) {
    fill(this.element, this.#time, this.#state);
    const ticking = setInterval(() => this.#draw(), TICK_MS);
    const dialogs = new MutationObserver(() => this.#draw());
    dialogs.observe(document.querySelector("#page"), { childList: true });
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      dialogs.disconnect();
    });
  }

  /** Make it a button. `press(phase)` is given the phase that it shows. */
  letPress(press) {
    this.#button = button(".quiet", [this.#time, this.#state], () => press(this.#phase));
    fill(this.element, this.#button);
  }

  /** From a message's `clock` or `contest`. Only the first has overtime. */
  set({ phase, left_ms: left, team }) {
    [this.#phase, this.#left, this.#setAt] = [phase, left, performance.now()];
    this.#least = team === undefined ? -Infinity : 0;
    this.element.hidden = left === null;
    this.element.dataset.phase = phase;
    const actions = { running: say("clock-pause"), paused: say("clock-resume"), waiting: say("clock-not-started") };
    const words = this.#button ? actions[phase] : phase === "paused" && say("contest-paused");
    fill(this.#state, phase === "paused" && icon("pause"), words && h("span.unseen", {}, " ", words));
    if (this.#button) Object.assign(this.#button, { disabled: phase === "over", title: words ?? "" });
    this.#draw();
  }

  #draw() {
    if (this.#left === null) return;
    const passed = this.#phase === "running" ? performance.now() - this.#setAt : 0;
    const left = Math.max(this.#least, this.#left - passed);
    const copies = [...document.querySelectorAll(".dialog-body > header")].map(copyIn);
    for (const each of [this.#time, ...copies]) if (each.textContent !== timeText(left)) fill(each, timeText(left));
    for (const each of [this.element, ...copies]) each.classList.toggle("short", left <= SHORT_OF_TIME_MS);
  }
}
