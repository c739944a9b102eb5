// The wrong codes that the team has tried at each lock.

import { triedCode } from "./echo.js";

export class TriedCodes {
  #byThing = new Map();

  /** Returns whether the message told of any. A code that the lock was not ready to judge may yet be right. */
  hear({ name, events }) {
    const isWrong = ({ type, reason }) => type === "wrong_answer" || (type === "refused" && reason !== "not_ready");
    const tries = events.filter((event) => triedCode(event) && event.thing && isWrong(event));
    for (const event of tries) {
      const code = triedCode(event);
      this.#byThing.set(event.thing, [{ name, code }, ...this.at(event.thing).filter((each) => each.code !== code)]);
    }
    return tries.length > 0;
  }

  /** Each `{name, code}`, the newest first. */
  at(thing) {
    return this.#byThing.get(thing) ?? [];
  }
}
