// The room's picture, with its layers and sprites, and a marker on each thing and exit that has a spot. With no
// picture, the room's own words stand in.

import { button, capital, fill, h } from "../dom.js";
import { say } from "../labels.js";
import { onceLoadable } from "../pictures.js";
import { markingMore } from "../scrolling.js";
import { exitSign } from "./directions.js";
import { fillIfChanged } from "./parts.js";
import { Picture, pictureAddress } from "./picture.js";
import { openZoom } from "./zoom.js";

// In percent of the picture: how large a spot with no size is taken to be.
const SPOT_SIZE = 8;
const FINGER_PIXELS = 48;

export class Scene {
  #name = h("h2");
  #text = markingMore(h("p"));
  #sprites = h("div.sprites");
  #markers = h("div.markers", { "aria-hidden": true }); // the tray has the same things, for keys and screen readers
  #backdrop = h("canvas.backdrop", { width: 8, height: 6 }); // stretched, it is a blur that fills any margin
  #picture;
  #room = null;
  #drawn; // what `draw` was last given
  #missing = null; // the address of a picture that has failed to load
  #listener;

  /** The listener has `tapThing(id, marker)`, `tapExit(id)` and `pictureShown(ratio)`. */
  constructor(listener) {
    this.#listener = listener;
    this.#picture = new Picture({
      onLoad: (image, ratio) => {
        this.#backdrop.getContext("2d").drawImage(image, 0, 0, this.#backdrop.width, this.#backdrop.height);
        listener.pictureShown(ratio);
      },
      // A save may be of an edition whose pictures the server no longer has.
      onError: (address) => {
        this.#showWords();
        this.#missing = address;
        const isWanted = () => this.element.isConnected && this.#missing === address;
        onceLoadable(address, isWanted, () => {
          this.#missing = null;
          this.draw(...this.#drawn);
        });
      },
    });
    this.#picture.element.append(this.#sprites, this.#markers);
    const caption = h("div.caption", {}, this.#name, this.#text);
    const parts = [this.#backdrop, this.#picture.element, caption];
    this.element = h("section.scene", { "aria-label": say("story-room") }, parts);
  }

  draw(view, isPlayer) {
    const { room, things, exits, ending } = view;
    this.#drawn = [view, isPlayer];
    this.#room = room;
    fill(this.#name, capital(room.name));
    fill(this.#text, room.text);
    this.element.classList.toggle("dark", room.dark);
    if (!room.image || pictureAddress(room.image) === this.#missing) return this.#showWords();
    this.#missing = null;

    this.element.classList.add("pictured");
    this.#picture.draw(room, room.layers);
    const placed = things.filter((thing) => thing.spot);
    this.#drawSprites(placed.filter((thing) => thing.sprite));
    const ways = exits.filter(
      (exit) => exit.spot && !(exit.shut && placed.some(({ spot }) => covers(spot, exit.spot))),
    );
    this.#drawMarkers(...(ending || !isPlayer ? [[], []] : [placed, ways]));
  }

  /** Light the marker with this `data-key`, or none. */
  point(key) {
    for (const marker of this.#markers.children) marker.classList.toggle("pointed", marker.dataset.key === key);
  }

  zoom() {
    const { element } = new Picture().draw(this.#room, this.#room.layers);
    element.append(this.#sprites.cloneNode(true));
    openZoom(this.#room.name, element);
  }

  #showWords() {
    this.element.classList.remove("pictured");
    this.#picture.clear();
    this.#drawSprites([]);
    this.#drawMarkers([], []);
  }

  #drawSprites(things) {
    const sprites = things.map(({ sprite, spot }) => ({ ...sprite, spot }));
    const element = ({ image, alt, spot }) =>
      h("img", { src: pictureAddress(image), alt: alt ?? "", ...placeAt({ width: SPOT_SIZE, ...spot }) });
    fillIfChanged(this.#sprites, sprites, () => sprites.map(element));
  }

  #drawMarkers(things, exits) {
    const marked = [
      ...things.map(({ id, name, spot }) => ({ sort: "thing", id, name, spot })),
      ...exits.map(({ id, name, spot, shut }) => ({ sort: "exit", id, name, spot, shut })),
    ];
    // The smaller of two is on top, so that a key on a table can be tapped.
    marked.sort((a, b) => area(b.spot) - area(a.spot));
    fillIfChanged(this.#markers, [this.#room.id, marked], () => marked.map((each) => this.#marker(each)));
  }

  #marker({ sort, id, name, spot, shut }) {
    const content = [sort === "exit" && h("b.sign", {}, exitSign({ id, shut })), h("span", {}, name)];
    return button(`.marker.of-${sort}${spot.width ? ".sized" : ""}`, content, (event) => this.#tap(event), {
      ...placeAt(spot),
      "data-key": `${sort} ${id}`,
      tabindex: -1,
      onmousedown: (event) => event.preventDefault(), // it takes no focus, being hidden from screen readers
    });
  }

  /** Markers are at least a finger wide, so on a phone small ones overlap. The nearest of those is meant. */
  #tap(event) {
    const isSmall = (marker) => Math.max(marker.offsetWidth, marker.offsetHeight) <= FINGER_PIXELS;
    const distance = (marker) => {
      const { x, y, width, height } = marker.getBoundingClientRect();
      return Math.round(Math.hypot(x + width / 2 - event.x, y + height / 2 - event.y));
    };
    const under = document.elementsFromPoint(event.x, event.y).filter((each) => each.matches(".marker"));
    const rivals = isSmall(event.currentTarget) ? under.filter(isSmall) : [];
    const marker = rivals.sort((a, b) => distance(a) - distance(b))[0] ?? event.currentTarget;
    const [, sort, id] = marker.dataset.key.match(/^(\w+) (.*)$/);
    if (sort === "exit") this.#listener.tapExit(id);
    else this.#listener.tapThing(id, marker);
  }
}

function placeAt({ x, y, width = 0, height = 0 }) {
  return { "--x": x, "--y": y, "--width": width, "--height": height };
}

function area({ width = SPOT_SIZE, height = SPOT_SIZE }) {
  return width * height;
}

function covers({ x, y, width = SPOT_SIZE, height = SPOT_SIZE }, point) {
  return Math.abs(point.x - x) <= width / 2 && Math.abs(point.y - y) <= height / 2;
}
