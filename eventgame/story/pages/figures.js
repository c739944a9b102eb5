// A picture, a document or a whole close-up, set to be read and zoomed.

import { h, icon, button } from "../dom.js";
import { say } from "../labels.js";
import { Picture } from "./picture.js";
import { openZoom } from "./zoom.js";

function zoomable(selector, content, label, zoom) {
  const lens = button(".lens.square", icon("zoom-in"), null, { "aria-label": label });
  // A drag that selects some of a document's words is not a request to zoom.
  const onclick = (event) => (lens.contains(event.target) || getSelection().isCollapsed) && zoom();
  return h(`div.figure${selector}`, { onclick }, content, lens);
}

export function pictureFigure(picture, layers = [], title = say("zoom-title")) {
  const draw = () => new Picture().draw(picture, layers).element;
  return zoomable(".of-picture", draw(), say("zoom-picture"), () => openZoom(title, draw()));
}

export function documentFigure(text, title = say("zoom-title")) {
  const columns = Math.max(...text.split("\n").map((line) => [...line].length));
  const draw = () => h("div.document", { "--columns": columns }, h("pre", {}, text));
  return zoomable(".of-document", draw(), say("zoom-document"), () => openZoom(title, draw()));
}

/** Everything that a close-up shows, in the order in which it is read. */
export function closeUpFigures({ name, text, picture, layers, document, sound }, speaker) {
  const paragraphs = (text ?? "").split(/\n{2,}/).filter(Boolean);
  return [
    picture && pictureFigure(picture, layers, name),
    paragraphs.map((paragraph) => h("p", {}, paragraph)),
    document && documentFigure(document, name),
    sound && speaker.caption(sound),
  ];
}
