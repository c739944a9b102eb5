// Questions about the things in a view, and the commands that act on them.

import { verbOnThing } from "./verbs.js";

const BUILT_IN = ["examine", "take", "open", "use", "wait"];

/** The thing with this id, if it is held or in reach. */
export function findThing(view, id) {
  return [...view.things, ...view.inventory].find((thing) => thing.id === id);
}

/** Whether a thing is held, or is at any depth inside one that is. */
export function isCarried(view, thing) {
  return view.inventory.includes(thing) || Boolean(thing?.in && isCarried(view, findThing(view, thing.in)));
}

/** Whether a tap should pick a thing up. What is in a holder may have been put there on purpose, so it stays. */
export function isLoose(view, thing) {
  return thing.verbs.includes("take") && !isCarried(view, thing) && !findThing(view, thing.in)?.holder;
}

/** A verb and its things, as a structured command. */
export function commandFor(verb, thing, on) {
  const isPlain = BUILT_IN.includes(verb) && (verb === "use" || !on);
  return isPlain ? { type: verb, thing: thing?.id, on: on?.id } : { type: "do", verb, thing: thing?.id, on: on?.id };
}

/** Send a verb for one thing. The structured `open` is literal; typed, it uses a key in hand, as a tap should. */
export function sendVerb(table, verb, thing) {
  const about = { label: verbOnThing(verb, thing) };
  return verb === "open" && thing.locked
    ? table.type(`open ${thing.id}`, about)
    : table.send(commandFor(verb, thing), about);
}

/** The events of what `table.send` resolved to. An error, or an answer that was lost, has none. */
export function eventsOf(answer) {
  return answer?.events ?? [];
}
