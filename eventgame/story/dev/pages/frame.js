// The frame that holds the game. It is a page of its own, so it is laid out as a player's window of that size would be.

import { h } from "../dom.js";

export class GameFrame {
  element = h("iframe", { src: "game.html", title: "The game" });
  #isReady = false;
  #wanted = null;
  #shown = null; // the id of a match

  constructor(onRestart) {
    addEventListener("message", ({ source, origin, data }) => {
      if (source !== this.element.contentWindow || origin !== location.origin) return;
      if (data.type === "restart") onRestart();
      if (data.type !== "ready") return;
      [this.#isReady, this.#shown] = [true, null];
      this.#hand();
    });
    document.addEventListener("visibilitychange", () => this.#hand());
  }

  show(seat, keepsCloseUp) {
    if (seat.match !== this.#wanted?.seat.match) this.#wanted = { type: "seat", seat, keepsCloseUp };
    this.#hand();
  }

  /** A tab that is out of sight waits, or it would take the seat from the one that the author is using. */
  #hand() {
    if (!this.#isReady || !this.#wanted || this.#wanted.seat.match === this.#shown || document.hidden) return;
    this.#shown = this.#wanted.seat.match;
    this.element.contentWindow.postMessage(this.#wanted, location.origin);
  }
}
