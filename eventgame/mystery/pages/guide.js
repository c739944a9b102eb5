// How a move that a hint or the first case asks for is made on this page: whom to take in hand, the tool, the squares.

import { TOOLS } from "./tools.js";

/** `{person, tool, squares}`. A verdict and an accusation have no tool. */
export function cueFor({ type, person, sparing = [], square, squares = square ? [square] : [] }) {
  const crossing = person ? TOOLS.ruleOut : sparing.length > 0 ? TOOLS.only : TOOLS.cross;
  const tool = type === "cross" ? crossing : TOOLS[type];
  return { person: tool?.isPersonal ? (person ?? sparing[0]) : null, tool, squares };
}

/** What to point at for a cue. The squares come last, since a tap with the wrong token or tool would be a mistake. */
export function pointers(cue, hand) {
  if (!cue) return {};
  if (!cue.tool) return { accusation: true };
  if (cue.person && cue.person !== hand.chosen) return { person: cue.person };
  return cue.tool === hand.tool ? { squares: cue.squares } : { tool: cue.tool };
}

/** The next thing to do towards a cue, given who and what is in hand. */
export function instruction(cue, hand, cast) {
  const { accusation, person, tool, squares } = pointers(cue, hand);
  if (accusation) return "Press Accuse, and name them.";
  if (person) return `Tap ${cast.get(person).name} in the list.`;
  if (tool) return `Choose the ${tool.label} tool: ${tool.meaning(cast.get(hand.chosen).name)}.`;
  const action = squares.length > 1 ? "Tap or drag over the blue rings." : "Tap the blue ring.";
  return [cue.tool.colourTaught, action].filter(Boolean).join(" ");
}
