// A picture with its layers. It is as large as its parent's width and the style `--tallest` allow.

import { address } from "../addresses.js";
import { h } from "../dom.js";

const FADE_MS = 400;
// Each image's width over its height, once known, so that showing it again moves nothing.
const ratios = new Map();

export function pictureAddress(name) {
  return address(`pictures/${encodeURIComponent(name)}`);
}

export class Picture {
  #base = h("div.picture-base");
  #layers = h("div.picture-layers");
  #name = null;
  #onLoad;
  #onError;

  element = h("div.picture", {}, this.#base, this.#layers);

  /** `onLoad(image, ratio)` or `onError(address)` is called for each new image beneath the layers. */
  constructor({ onLoad = () => {}, onError = () => {} } = {}) {
    this.#onLoad = onLoad;
    this.#onError = onError;
  }

  /** Only what has changed is drawn again, and it fades in over what was there. */
  draw({ image, alt }, layers = []) {
    if (image !== this.#name) this.#replaceImage(image);
    if (this.#base.lastChild) this.#base.lastChild.alt = alt ?? "";
    const drawn = new Map([...this.#layers.children].map((element) => [element.dataset.layer, element]));
    const wanted = layers.map((layer) => drawn.get(JSON.stringify(layer)) ?? layerImage(layer));
    for (const element of [...this.#layers.children]) if (!wanted.includes(element)) element.remove();
    for (const [index, element] of wanted.entries()) {
      if (this.#layers.children[index] !== element) this.#layers.insertBefore(element, this.#layers.children[index]);
    }
    return this;
  }

  clear() {
    this.#name = null;
    this.#base.replaceChildren();
    this.#layers.replaceChildren();
  }

  #replaceImage(name) {
    this.#name = name;
    const earlier = [...this.#base.children];
    const image = h("img", { src: pictureAddress(name), alt: "", draggable: "false" });
    if (ratios.has(name)) this.element.style.setProperty("--ratio", ratios.get(name));
    image.addEventListener("load", () => {
      ratios.set(name, image.naturalWidth / image.naturalHeight || 4 / 3);
      if (this.#name !== name) return;
      this.element.style.setProperty("--ratio", ratios.get(name));
      setTimeout(() => earlier.forEach((each) => each.remove()), FADE_MS);
      this.#onLoad(image, ratios.get(name));
    });
    image.addEventListener("error", () => {
      if (this.#name !== name) return;
      earlier.forEach((each) => each.remove());
      this.#onError(pictureAddress(name));
    });
    for (const each of earlier) each.alt = "";
    this.#base.append(image);
  }
}

function layerImage(layer) {
  const { image, alt, x = 0, y = 0, width = 100 } = layer;
  const place = { "--x": x, "--y": y, "--width": width, "data-layer": JSON.stringify(layer) };
  return h("img", { src: pictureAddress(image), alt: alt ?? "", draggable: "false", ...place });
}
