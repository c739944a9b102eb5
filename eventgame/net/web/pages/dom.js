// Making elements. Every string becomes a text node or an attribute, so nothing that is shown is ever parsed.

import { say } from "./labels.js";
import { markingMore } from "./scrolling.js";

const SVG = "http://www.w3.org/2000/svg";
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f]/g;
// These would let a name turn the sentence after it back to front.
const OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;

function visible(text) {
  return String(text).replaceAll("\r\n", "\n").replace(CONTROLS, "\ufffd").replace(OVERRIDES, "");
}

/** Replace an element's children. Lists are flattened, and what is null, false or empty is left out. */
export function fill(element, ...children) {
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : visible(child))));
  return element;
}

function build(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, value);
    } else if (value !== null && value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : visible(value));
    }
  }
  return fill(element, children);
}

/** `h("p.note", {id: "a", onclick, "--x": 1}, "text")` */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = build(document.createElement(tag), properties, children);
  element.classList.add(...classes);
  return element;
}

export function svg(tag, properties = {}, ...children) {
  return build(document.createElementNS(SVG, tag), properties, children);
}

export function button(selector, label, onclick, properties = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...properties }, label);
}

export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
}

/** Redraw part of a page, and give the focus back to whatever has the same `data-key`, or else to `fallback`. */
export function keepingFocus(container, redraw, fallback = container) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  redraw();
  if (focused && !focused.isConnected) {
    const twin = [...container.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused.dataset.key);
    (twin ?? fallback).focus({ preventScroll: true });
  }
}

/** Show a modal dialog, which is gone once it is closed. */
export function openDialog(selector, title, ...children) {
  const dialog = markingMore(h(`dialog${selector}`, { "aria-label": title, onclose: () => dialog.remove() }));
  const close = button(".quiet.square", icon("close"), () => dialog.close(), { "aria-label": say("page-close") });
  fill(dialog, h("div.dialog-body", {}, h("header", {}, h("h2", {}, title), close), children));
  // A press outside closes it, unless that is the second half of the double click that opened it.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && event.detail < 2 && dialog.close());
  document.querySelector("#page").append(dialog);
  dialog.showModal();
  return dialog;
}

export function capital(text) {
  return text.replace(/^./u, (letter) => letter.toUpperCase());
}

export function series(items) {
  return new Intl.ListFormat("en-GB").format(items);
}
