// A lock in a dialog of its own, for a format 1 story, which has no close-ups.

import { capital, fill, h } from "../dom.js";
import { say } from "../labels.js";
import { openSheet, sheetBody } from "./parts.js";
import { findThing } from "./things.js";

export class CodeDialog {
  #id;
  #reply = h("div.reply", { role: "status" });
  #isInReach = true;

  constructor(thing, lock) {
    this.#id = thing.id;
    this.dialog = openSheet(".code-dialog", capital(thing.name), {}, sheetBody(lock.element), this.#reply);
    this.dialog.addEventListener("keydown", (event) => lock.keyDown(event));
    lock.focus();
    lock.onWaiting = () => fill(this.#reply, h("p.muted", {}, say("story-waiting")));
    lock.onAnswer = (answer, isTaken) => {
      if (isTaken) this.dialog.close();
      else fill(this.#reply, h("p", {}, answer?.text ?? answer?.message));
    };
  }

  /** It stays open if a teammate walks off, but has nothing to offer once the lock wants no code. */
  draw(view) {
    const thing = findThing(view, this.#id);
    if (thing && !thing.keypad) this.dialog.close();
    if (Boolean(thing) !== this.#isInReach) fill(this.#reply, !thing && h("p", {}, say("close-up-out-of-reach")));
    this.#isInReach = Boolean(thing);
  }
}
