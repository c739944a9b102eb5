// Says that the connection is lost, which moves are waiting, and why a tap was not played. It lies over the bar at the
// top, so that nothing moves under a finger when it comes and goes.

import { fill, h } from "./dom.js";
import { say } from "./labels.js";

const REMARK_MS = 2500;

export class ConnectionNotice {
  #state = h("p", { role: "status" });
  #moves = h("p.waiting-moves"); // not a live region, or every move would be read out twice
  #isOffline = false;
  #remark = null;
  #timer = null;

  element = h("div.connection-notice", {}, this.#state, this.#moves);

  set isOffline(isOffline) {
    this.#isOffline = isOffline;
    this.#drawState();
  }

  /** Say something for a moment. */
  remark(text) {
    this.#remark = text;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.remark(null), REMARK_MS);
    this.#drawState();
  }

  showWaiting(moves) {
    const labels = moves.map(({ label }) => label);
    const areNamed = labels.every(Boolean);
    const text = areNamed
      ? say("moves-waiting", { moves: labels })
      : say("moves-waiting-count", { count: moves.length });
    fill(this.#moves, moves.length > 0 && text);
    this.element.classList.toggle("has-moves", moves.length > 0);
  }

  #drawState() {
    const text = this.#isOffline ? say("match-offline") : (this.#remark ?? "");
    if (this.#state.textContent !== text) fill(this.#state, text);
    this.element.classList.toggle("has-state", text !== "");
  }
}
