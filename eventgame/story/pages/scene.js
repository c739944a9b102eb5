// The room's picture, with a marker on each thing that has a spot. With no picture, the room's own words stand in.

import { button, capital, fill, h } from "../dom.js";

export class Scene {
  #name = h("h2");
  #text = h("p");
  #markers = h("div.markers", { "aria-hidden": true }); // the tray has the same things, for keys and screen readers
  #picture = h("div.picture");
  #image = null;
  #onTap;

  element = h(
    "section.scene",
    { "aria-label": "The room" },
    this.#picture,
    h("div.caption", {}, this.#name, this.#text),
  );

  constructor(onTap) {
    this.#onTap = onTap;
  }

  draw({ room, things, ending }, isPlayer) {
    fill(this.#name, capital(room.name));
    fill(this.#text, room.text);
    this.element.classList.toggle("dark", room.dark);
    if ((room.image ?? null) !== this.#image) this.#show(room.image ?? null);
    const marked = ending || !isPlayer ? [] : things.filter((thing) => thing.spot);
    fill(
      this.#markers,
      marked.map((thing) => this.#marker(thing)),
    );
  }

  /** Light the marker of one thing, or of none. */
  point(id) {
    for (const marker of this.#markers.children) marker.classList.toggle("pointed", marker.dataset.thing === id);
  }

  #show(name) {
    this.#image = name;
    this.element.classList.toggle("pictured", name !== null);
    fill(this.#picture);
    if (name === null) return;
    const image = h("img", { src: `pictures/${encodeURIComponent(name)}`, alt: "" });
    image.addEventListener("load", () => {
      if (this.#image !== name) return;
      this.#picture.style.setProperty("--ratio", image.naturalWidth / image.naturalHeight || 16 / 9);
      fill(this.#picture, image, this.#markers);
      this.element.classList.add("illustrated"); // a dark room then keeps a picture's height, and nothing jumps
    });
    // A save may be of an edition whose pictures the server no longer has.
    image.addEventListener("error", () => this.#image === name && this.element.classList.remove("pictured"));
  }

  #marker({ id, name, spot }) {
    const place = { "--x": spot.x, "--y": spot.y, "data-thing": id, tabindex: -1 };
    const onclick = (event) => this.#onTap(id, event.currentTarget);
    // It takes no focus, being hidden from screen readers.
    return button(".marker", h("span", {}, name), onclick, {
      ...place,
      onmousedown: (event) => event.preventDefault(),
    });
  }
}
