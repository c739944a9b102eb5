// What the page calls a story's verbs. A story in English with no sentences of its own calls each by its id.

import { capital } from "../dom.js";
import { say } from "../labels.js";

let names = new Map();

export function learnVerbs(view) {
  names = new Map(Object.entries(view.verb_names ?? {}));
}

function variables(id, thing) {
  return { id, verb: names.get(id) ?? id.replaceAll("_", " "), thing: thing?.name };
}

export function verbLabel(id) {
  return capital(variables(id).verb);
}

export function verbOnThing(id, thing) {
  return say("story-verb-on-thing", variables(id, thing));
}

/** For a verb that will go on to ask for a second thing. */
export function pairVerbLabel(id) {
  return say("story-pair-verb", variables(id));
}

export function pairQuestion(id, thing) {
  return say("story-pair-question", variables(id, thing));
}
