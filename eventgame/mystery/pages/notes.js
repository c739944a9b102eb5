// The small marks in a square. Each person's letter has its own place there, so that it can be found at a glance.

import { h } from "../dom.js";

/** `sort` is "pencilled", "stale", "ruled-out" or "owner". `slots` is how many letters go side by side. */
export function note(sort, person, { slots, isChosen, isFresh }) {
  const place = { "--down": Math.floor(person.number / slots) + 1, "--across": (person.number % slots) + 1 };
  const element = h(`span.note.${sort}`, { "--colour": person.colour, ...place }, person.letter);
  element.classList.toggle("chosen", Boolean(isChosen));
  element.classList.toggle("fresh", Boolean(isFresh));
  return element;
}

/** The wash of colour over a square that only these people can have. */
export function reservation(owners) {
  return h(
    "span.reserved",
    {},
    owners.map(({ colour }) => h("i", { "--colour": colour })),
  );
}
