// Small pieces that several parts of the page use.

import { button, fill, h, icon, openDialog } from "../dom.js";
import { markingMore } from "../scrolling.js";
import { pictureAddress } from "./picture.js";

// An answer that comes sooner than this needs no word of waiting, which would only flicker.
const SLOW_MS = 250;
const drawnFrom = new WeakMap();

/** Fill an element with `build()`, unless it was last drawn from equal data. A button in use is then left alone. */
export function fillIfChanged(element, data, build) {
  const key = JSON.stringify([data]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, build());
}

/** Resolves to a move's answer, and calls `onSlow` if that is slow to come. */
export async function whileWaiting(sending, onSlow) {
  const timer = setTimeout(onSlow, SLOW_MS);
  const answer = await sending;
  clearTimeout(timer);
  return answer;
}

export function iconButton(name, label, onclick, properties = {}) {
  return button(".quiet.square", icon(name), onclick, { "aria-label": label, title: label, ...properties });
}

/** A thing's name, after its sprite if it has one. */
export function thingLabel({ name, sprite }) {
  return [sprite && h("img.thumb", { src: pictureAddress(sprite.image), alt: "" }), name];
}

/** A heading and a row of buttons, or nothing if there are no buttons. */
export function chipGroup(title, chips) {
  const heading = h("h3.label", { "aria-hidden": true }, title);
  return (
    chips.length > 0 && h("div.chip-group", { role: "group", "aria-label": title }, heading, h("div.chips", {}, chips))
  );
}

/** Open a dialog whose heading stays in sight. `before` and `after` are buttons for either side of the title. */
export function openSheet(selector, title, { before = [], after = [] }, ...children) {
  const dialog = openDialog(`.sheet${selector}`, title, ...children);
  const heading = dialog.querySelector("h2");
  heading.before(...before.filter(Boolean));
  heading.after(...after.filter(Boolean));
  return dialog;
}

/** The part of a sheet that scrolls. It can take the focus, so that keys scroll it too. */
export function sheetBody(...children) {
  return markingMore(h("div.sheet-body", { tabindex: 0, autofocus: true }, children));
}
