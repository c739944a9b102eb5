// Placing spots and layers on a picture. The picture is shown over the game, and the line of TOML in the panel.

import { button, fill, h } from "../dom.js";
import { pictureAddress } from "../story/picture.js";
import { Snippet, redraw } from "./parts.js";

// In percent of the picture.
const [STEP, LEAST_SIZE, USUAL_SIZE] = [0.5, 1, 8];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A press that moves less than this is a click.
const DRAG_PIXELS = 4;

const keyOf = (item) => JSON.stringify(item.where);
const rounded = (value, least = 0) => Math.min(100, Math.max(least, Math.round(value / STEP) * STEP));

function moved(box, x, y) {
  return { ...box, x: rounded(box.x + x), y: rounded(box.y + y) };
}

/** A spot grows about its centre, and a layer from its corner. */
function resized(item, box, x, y) {
  const width = rounded((box.width ?? USUAL_SIZE) + x, LEAST_SIZE);
  return { ...box, width, ...(!item.is_layer && { height: rounded((box.height ?? USUAL_SIZE) + y, LEAST_SIZE) }) };
}

export class Spots {
  #image = h("img", { alt: "", draggable: "false" });
  #boxes = h("div.boxes");
  #canvas = h("div.canvas", {}, this.#image, this.#boxes);
  #chooser = h("select", { onchange: () => this.#choose(this.#chooser.value) });
  #advice = h("p.advice", { role: "status" });
  #snippet = new Snippet("line");
  #pictures = [];
  #chosen = null; // an item's key
  #drafts = new Map(); // by key: where an item was dropped, and where the file had it then
  #edition = null;
  #send;

  /** What is shown in the game's place. */
  stage = h("section.stage", { "aria-label": "The picture", hidden: true }, this.#canvas);

  constructor(send) {
    this.#send = send;
    this.#image.addEventListener("load", () =>
      this.#canvas.style.setProperty("--ratio", this.#image.naturalWidth / this.#image.naturalHeight || 4 / 3),
    );
    this.#canvas.addEventListener("pointerdown", (event) => this.#press(event));
    this.#boxes.addEventListener("keydown", (event) => this.#keyDown(event));
    const help = [
      "Drag a spot to move it, and its corner to size it. Or choose one here, and click or drag on the bare picture.",
      "The arrow keys move it too, and with Shift they size it.",
    ];
    const place = button("", "Place it with the keys", () => this.#placeByKeys());
    this.tools = h(
      "div.tools",
      {},
      h("p.muted", {}, help.join(" ")),
      h("div.row", {}, h("label", {}, "Place", this.#chooser), place),
    );
    this.element = h("div.spots", {}, this.tools, this.#advice, this.#snippet.element);
  }

  get hasPicture() {
    return this.#pictures.length > 0;
  }

  draw({ pictures, edition }) {
    const usable = pictures.filter(({ items }) => items.length);
    if (JSON.stringify(usable) === JSON.stringify(this.#pictures) && edition === this.#edition) return;
    [this.#pictures, this.#edition] = [usable, edition];
    const items = this.#pictures.flatMap((picture) => picture.items);
    for (const item of items) {
      if (this.#drafts.get(keyOf(item))?.was !== JSON.stringify(item.box)) this.#drafts.delete(keyOf(item));
    }
    const option = (item) => {
      const name = item.is_layer ? `layer ${item.name}` : item.name;
      return h("option", { value: keyOf(item) }, item.box ? name : `${name} (no spot)`);
    };
    fill(
      this.#chooser,
      this.#pictures.map(({ name, items }) => h("optgroup", { label: name }, items.map(option))),
    );
    this.tools.hidden = !this.hasPicture;
    if (this.hasPicture) return this.#choose(items.map(keyOf).find((key) => key === this.#chosen) ?? keyOf(items[0]));
    this.#snippet.text = "";
    fill(this.#advice, "There is nothing to place here. A room needs an image, and a thing or an exit.");
  }

  answer({ where, toml, advice }) {
    if (JSON.stringify(where) !== this.#chosen) return;
    this.#snippet.text = toml;
    fill(this.#advice, advice);
  }

  get #picture() {
    return this.#pictures.find(({ items }) => items.some((item) => keyOf(item) === this.#chosen));
  }

  get #item() {
    return this.#picture.items.find((item) => keyOf(item) === this.#chosen);
  }

  #boxOf(item) {
    return this.#drafts.get(keyOf(item))?.box ?? item.box;
  }

  #choose(key) {
    this.#chosen = this.#chooser.value = key;
    this.#drawStage();
    this.#snippet.text = "";
    fill(this.#advice);
    if (this.#drafts.has(key)) this.#ask();
  }

  #ask() {
    this.#send({ type: "place", where: this.#item.where, box: this.#boxOf(this.#item) });
  }

  #setBox(box) {
    this.#drafts.set(this.#chosen, { box, was: JSON.stringify(this.#item.box) });
    this.#drawStage();
  }

  /** The elements are kept while only their places change, so that a drag is not broken off. */
  #drawStage() {
    const { image, items, has_sizes: hasSizes } = this.#picture;
    if (this.#image.getAttribute("src") !== pictureAddress(image)) this.#image.src = pictureAddress(image);
    const shown = items.filter((item) => this.#boxOf(item) && (item.is_shown !== false || item === this.#item));
    const element = (item) => {
      const content = [
        item.image && h("img", { src: pictureAddress(item.image), alt: "", draggable: "false" }),
        h("span.name", {}, item.name),
        hasSizes && h("span.corner"),
      ];
      const choose = () => this.#chosen !== keyOf(item) && this.#choose(keyOf(item));
      return button(item.is_layer ? ".box.layer" : ".box.spot", content, choose, {
        "data-key": keyOf(item),
        onfocus: choose,
      });
    };
    const layersFirst = shown.toSorted((a, b) => b.is_layer - a.is_layer);
    redraw(this.#boxes, [layersFirst, hasSizes], () => layersFirst.map(element));
    for (const [index, item] of layersFirst.entries()) {
      const [box, { x, y, width, height }] = [this.#boxes.children[index], this.#boxOf(item)];
      const size = { width: width ?? (item.image ? USUAL_SIZE : 0), height: height ?? 0 };
      for (const [name, value] of Object.entries({ x, y, ...size })) box.style.setProperty(`--${name}`, value);
      // The smaller of two is on top, as in the game.
      box.style.zIndex = item.is_layer ? 0 : Math.round(10_001 - size.width * size.height);
      box.classList.toggle("drafted", this.#drafts.has(keyOf(item)));
      box.setAttribute("aria-pressed", item === this.#item);
    }
  }

  #focusChosen() {
    this.#boxes.querySelector("[aria-pressed=true]")?.focus({ preventScroll: true });
  }

  #placeByKeys() {
    this.#setBox(this.#boxOf(this.#item) ?? { x: 50, y: 50 });
    this.#focusChosen();
    this.#ask();
  }

  #keyDown(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [[x, y], box] = [ARROWS[event.key].map((way) => way * STEP), this.#boxOf(this.#item)];
    const isSizing = event.shiftKey && this.#picture.has_sizes;
    this.#setBox(isSizing ? resized(this.#item, box, x, y) : moved(box, x, y));
    this.#ask();
  }

  #press(down) {
    if (down.button !== 0) return;
    down.preventDefault();
    const pressed = down.target.closest(".box");
    if (pressed) this.#choose(pressed.dataset.key);
    const bounds = this.#canvas.getBoundingClientRect();
    const at = ({ x, y }) => [((x - bounds.x) / bounds.width) * 100, ((y - bounds.y) / bounds.height) * 100];
    const [item, [fromX, fromY]] = [this.#item, at(down)];
    const here = { ...this.#boxOf(item), x: rounded(fromX), y: rounded(fromY) };
    const start = pressed ? this.#boxOf(item) : here;
    const boxAfter = (x, y) => {
      if (down.target.matches(".corner"))
        return item.is_layer ? resized(item, start, x, y) : resized(item, start, 2 * x, 2 * y);
      if (pressed || item.is_layer || !this.#picture.has_sizes) return moved(start, x, y);
      return resized(item, { ...moved(start, x / 2, y / 2), width: 0, height: 0 }, Math.abs(x), Math.abs(y));
    };
    if (!pressed) this.#setBox(start);

    const dragging = new AbortController();
    let hasMoved = false;
    const move = (event) => {
      hasMoved ||= Math.hypot(event.x - down.x, event.y - down.y) >= DRAG_PIXELS;
      const [x, y] = at(event);
      if (hasMoved) this.#setBox(boxAfter(x - fromX, y - fromY));
    };
    const drop = () => {
      dragging.abort();
      this.#focusChosen();
      this.#ask();
    };
    this.#canvas.setPointerCapture(down.pointerId);
    this.#canvas.addEventListener("pointermove", move, { signal: dragging.signal });
    this.#canvas.addEventListener("lostpointercapture", drop, { signal: dragging.signal });
  }
}
