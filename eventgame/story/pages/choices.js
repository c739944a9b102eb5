// How the choices of a lock's buttons or dials look. The ids say: directions, colours, notes, or else plain labels.

import { h } from "../dom.js";
import { arrow, eighthsOf } from "./directions.js";
import { pictureAddress } from "./picture.js";

const NOTE = /^([a-g][#♯b♭]?\d?|do|re|mi|fa|sol?|la|ti|si)$/i;
// Where CSS has no such colour, or has one that is hard to tell from its neighbours on a dark panel.
const PAINTS = new Map(
  Object.entries({
    red: "#e0403a",
    orange: "#f28c28",
    amber: "#ffb300",
    yellow: "#f7dc3c",
    green: "#35a853",
    blue: "#3b7be8",
    purple: "#9550d0",
    pink: "#f58fc0",
    brown: "#8a5a34",
    copper: "#b87333",
    bronze: "#a97142",
  }),
);

function paintOf(id) {
  const name = id.toLowerCase();
  return PAINTS.get(name) ?? (/^[a-z]+$/.test(name) && CSS.supports("color", name) ? name : null);
}

/** One of "directions", "pictures", "colours", "notes" and "labels". */
export function styleOf(choices) {
  const ways = new Set(choices.map(({ id }) => eighthsOf(id)));
  if (choices.some(({ image }) => image)) return "pictures";
  if (!ways.has(undefined) && ways.size === choices.length) return "directions";
  if (choices.every(({ id }) => paintOf(id))) return "colours";
  return choices.every(({ id, sound }) => sound && NOTE.test(id)) ? "notes" : "labels";
}

/** A choice's picture, arrow or swatch, if it has one, and its name. A colour is never shown without its name. */
export function face({ id, name, image }, style) {
  const sign =
    (image && h("img", { src: pictureAddress(image), alt: "", draggable: "false" })) ||
    (style === "directions" && arrow(id)) ||
    (style === "colours" && h("i.swatch", { "--paint": paintOf(id) }));
  return h(sign ? "span.face.signed" : "span.face", {}, sign, h("span.face-name", {}, name));
}

/** The choices whose name starts with a key that was typed. */
export function startingWith(choices, { key, ctrlKey, metaKey, altKey }) {
  if ([...key].length > 1 || ctrlKey || metaKey || altKey) return [];
  return choices.filter(({ name }) => name.toLowerCase().startsWith(key.toLowerCase()));
}
