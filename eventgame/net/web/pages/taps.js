// Decides whether a tap becomes a move. A tap is aimed at what the page showed, and that may be about to change.

import { say } from "./labels.js";

// How far apart the two halves of a double click may land.
const SLIP_PIXELS = 16;
// About the time from deciding to tap until the finger lands. A sooner tap was aimed at what went before.
const REACTION_MS = 600;
// Pressing again after this long with no answer is impatience, and not a second move.
const IMPATIENCE_MS = 1000;

export class Taps {
  #click = null; // the newest: its event, its button, and whether it made a move
  #scene;
  #changedByOtherAt = -Infinity;

  constructor(signal) {
    addEventListener("click", (event) => this.#clicked(event), { signal, capture: true });
  }

  /** Note the scene that the page now shows, and whether it is a teammate's move that has brought it. */
  show(scene, isByTeammate) {
    if (scene !== this.#scene) this.#changedByOtherAt = isByTeammate ? performance.now() : -Infinity;
    this.#scene = scene;
  }

  isStale({ scene }) {
    return scene !== undefined && scene !== this.#scene;
  }

  /** Why a move should not be queued behind those that are `waiting`, in words, or null if it may be. */
  objection({ body, leavesScene }, waiting) {
    if (leavesScene && performance.now() - this.#changedByOtherAt < REACTION_MS) return say("moves-just-changed");
    const last = waiting.at(-1);
    const isImpatient = JSON.stringify(last?.body) === JSON.stringify(body) && Date.now() - last.at > IMPATIENCE_MS;
    return isImpatient || waiting.some((move) => move.leavesScene) ? say("moves-wait-for-last") : null;
  }

  /** Make a move with `send(move)`, and mark the button that is being pressed, if one is, until the answer comes. */
  async make(move, send) {
    const isClicking = this.#click && this.#click.event.eventPhase !== Event.NONE;
    const pressed = isClicking ? Object.assign(this.#click, { hasMoved: true }).button : null;
    const label = move.label ?? move.body.text ?? pressed?.getAttribute("aria-label") ?? pressed?.textContent;
    pressed?.classList.add("unanswered");
    const answer = await send({ ...move, label, scene: this.#scene, at: Date.now() });
    pressed?.classList.remove("unanswered");
    return answer;
  }

  /** If the first half of a double click made a move, the second must not press whatever has come in its place. */
  #clicked(event) {
    const [first, button] = [this.#click, event.target.closest?.("button, a, summary")];
    const isSecond =
      event.detail > 1 && first && Math.hypot(event.x - first.event.x, event.y - first.event.y) < SLIP_PIXELS;
    if (isSecond && first.hasMoved && first.button && first.button !== button) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      this.#click = { event, button, hasMoved: false };
    }
  }
}
