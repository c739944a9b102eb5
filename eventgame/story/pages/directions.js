// Arrows for exits and for the buttons of a direction pad.

import { icon } from "../dom.js";

const COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
const EIGHTHS = new Map([
  ...COMPASS.map((name, index) => [name, index]),
  ...["n", "ne", "e", "se", "s", "sw", "w", "nw"].map((name, index) => [name, index]),
  ...["up", "right", "down", "left"].map((name, index) => [name, index * 2]),
]);

/** How many eighths of a turn clockwise from up a direction is, or undefined for any other word. */
export function eighthsOf(id) {
  return EIGHTHS.get(id.toLowerCase());
}

export function arrow(id) {
  const element = icon("arrow");
  element.style.rotate = `${eighthsOf(id) * 45}deg`;
  return element;
}

export function exitSign({ id, shut }) {
  if (shut) return icon("lock");
  if (id === "up" || id === "down") return icon(id);
  return eighthsOf(id) === undefined ? icon("door") : arrow(id);
}
