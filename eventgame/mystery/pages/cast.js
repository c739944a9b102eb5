// The people of a case, and the token that stands for each.

import { address } from "../addresses.js";
import { capital, h } from "../dom.js";

// Each carries a white letter at better than 4.5 to 1. The letter tells people apart; the colour only helps.
const COLOURS = [
  "#b3362f", "#1f66b3", "#25763f", "#8445b0", "#a85a06", "#0b737c",
  "#b52e78", "#5a6b14", "#4a52c4", "#7d5438", "#566476",
];
const VICTIM = "#1b1a1f";

export class Cast {
  #byId;

  constructor(people) {
    this.people = people.map((person, number) => {
      return { ...person, number, colour: person.victim ? VICTIM : COLOURS[number % COLOURS.length] };
    });
    this.#byId = new Map(this.people.map((person) => [person.id, person]));
  }

  get(id) {
    return this.#byId.get(id);
  }

  name(id) {
    return capital(this.get(id).name);
  }

  token(id) {
    const { letter, colour, victim } = this.get(id);
    return h(victim ? "span.token.victim" : "span.token", { "--colour": colour, "aria-hidden": true }, letter);
  }

  /** Their token, on their picture if the theme gives them one. */
  portrait(id) {
    const { picture } = this.get(id);
    if (!picture) return this.token(id);
    const onerror = () => portrait.replaceWith(this.token(id));
    const image = h("img", { src: address(`pictures/${picture}`), alt: "", onerror });
    const portrait = h("span.mystery-portrait", {}, image, this.token(id));
    return portrait;
  }
}

/** A map of the view's, by people's ids, which may be any word: even "constructor". */
export function entry(map, id) {
  return Object.hasOwn(map, id) ? map[id] : undefined;
}
