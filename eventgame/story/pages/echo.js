// Words what a player did in a story, with any code that they tried.

import { say } from "../labels.js";
import { eighthsOf } from "./directions.js";

const ARROWS = "↑↗→↘↓↙←↖";
const NOT_TRIES = ["cooling", "second_guess", "not_a_number"];

/** The code that an event says was tried, by this player or by a teammate. A watcher is told of none. */
export function triedCode({ code, tried, reason }) {
  return NOT_TRIES.includes(reason) ? undefined : (code ?? tried);
}

export class Echo {
  #choiceNames = new Map(); // for each lock that has been in reach, its choices' names by their ids
  #isTranslated = false;

  learn(view) {
    this.#isTranslated = Boolean(view.verb_names);
    for (const { id, keypad } of [...view.things, ...view.inventory].filter((thing) => thing.keypad)) {
      const choices = [keypad.buttons ?? [], keypad.dials ?? []].flat(2);
      this.#choiceNames.set(id, new Map(choices.map((choice) => [choice.id, choice.name])));
    }
  }

  of({ typed, action, events }) {
    if (typed !== undefined && !this.#mayBePages(typed, events[0])) return typed;
    const codes = events.filter(triedCode).map((event) => this.code(event.thing, triedCode(event)));
    return codes.length ? say("story-action-with-code", { action, code: codes.join("; ") }) : action;
  }

  /** A sequence is sent as ids. For a lock that this page has not seen, an arrow stands in for a direction's name. */
  code(thing, code) {
    const [names, steps] = [this.#choiceNames.get(thing), code.split(", ")];
    const name = (step) => (names ? names.get(step) : steps.length > 1 && ARROWS[eighthsOf(step)]) || step;
    return steps.map(name).join(", ");
  }

  /** The page types two commands for the player, in a form that is no good prose outside English. */
  #mayBePages(typed, { type, reason } = {}) {
    return this.#isTranslated && (/^open \w+$/.test(typed) || type === "asked" || reason === "no_topic");
  }
}
