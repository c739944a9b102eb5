// What the pages outside a match have in common.

import { address } from "./addresses.js";
import { fill, h } from "./dom.js";
import { kinds } from "./kinds.js";
import { say } from "./labels.js";
import { playerName, rememberName } from "./shelf.js";

export function frame(page, title, tagline, ...children) {
  document.title = title;
  const logo = h("img", { src: address("icon.svg"), alt: "" });
  const heading = h("header.masthead", {}, logo, h("h1", { tabindex: -1 }, title));
  fill(page, h("main.home", {}, heading, tagline && h("p.tagline", {}, tagline), children));
}

export function nameField() {
  const oninput = (event) => rememberName(event.target.value.trim());
  const input = h("input", { value: playerName(), maxlength: 64, autocomplete: "nickname", oninput });
  return h(
    "label.name",
    {},
    h("span", {}, say("home-your-name"), " ", h("small", {}, say("home-your-name-note"))),
    input,
  );
}

/** Run something that gives a seat, once at a time, and go to that seat. */
export async function enter(form, signal, waiting, getSeat) {
  if (form.ariaBusy === "true") return;
  const status = form.querySelector("[role=status]");
  form.ariaBusy = "true";
  fill(status, waiting);
  try {
    const seat = await getSeat();
    // An invite is replaced, so that its secret does not stay in the history.
    if (!signal.aborted) location[location.hash ? "replace" : "assign"](`#seat=${seat.id}`);
  } catch (error) {
    fill(status, h("span.trouble", {}, error.message));
    status.scrollIntoView({ block: "nearest" });
  }
  form.ariaBusy = "false";
}

export function coverOf({ cover, kind }) {
  if (cover) return address(`pictures/${encodeURIComponent(cover)}`);
  return address(kinds.has(kind) ? `covers/${kind}.svg` : "cover.svg");
}
