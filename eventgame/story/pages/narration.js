// Sets a message's text for the page.
//
// The text is complete for a terminal: a picture is the paragraph "[alt]", a sound is "[♪ caption]", and a document
// is there word for word. The events say what each of those stands for, and the real thing is put in its place.

import { h } from "../dom.js";
import { documentFigure, pictureFigure } from "./figures.js";

const LISTING = /^(You can see|Exits): /;
const SHORT_FIRST_LINE = /^[^\n.!?:"]{1,48}\n/;
const BRACKETED = /^\[(?!♪).*\]$/s;

function paragraphsOf(text) {
  return text
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.replace(/^\n|\s+$/g, ""))
    .filter(Boolean);
}

export class Narration {
  #speaker;
  #roomNames = new Set();
  #roomAlts = new Set();
  #hasAlts = false;

  constructor(speaker) {
    this.#speaker = speaker;
  }

  /** Note how a view's room is named and described, so as to know those paragraphs in a text. */
  learn({ room, format }) {
    this.#hasAlts = format >= 2;
    this.#roomNames.add(room.name.toLowerCase());
    for (const { alt } of [room, ...(room.layers ?? [])]) if (alt) this.#roomAlts.add(`[${alt}]`);
  }

  /** Returns the elements for a message. What the close-up `beside` shows is left out. */
  elements({ text = "", events = [], view }, beside = null) {
    if (view) this.learn(view);
    const closeUps = events.map((event) => event.close_up).filter(Boolean);
    const standIns = this.#standIns(events, closeUps, beside);
    // Past rooms come with no view to know them by, so they are known by their shape.
    const mayHaveUnknownRoom = !view && (!events.length || events.some(({ type }) => ["went", "looked"].includes(type)));
    const paragraph = (words) => (standIns.has(words) ? standIns.get(words)() : this.#prose(words, mayHaveUnknownRoom));

    // A document may have blank lines of its own, so documents are cut out before the rest is split.
    const elements = [];
    let rest = `\n${text}`;
    for (const { document, name, thing } of closeUps.filter((closeUp) => closeUp.document)) {
      const at = rest.indexOf(`\n${document.trimEnd()}`);
      if (at < 0) continue;
      elements.push(paragraphsOf(rest.slice(0, at)).map(paragraph));
      if (thing !== beside?.thing) elements.push(documentFigure(document, name));
      rest = rest.slice(at + 1 + document.trimEnd().length);
    }
    return [elements, paragraphsOf(rest).map(paragraph)].flat(Infinity).filter(Boolean);
  }

  /** By the paragraph that stands for it, a function that makes each picture and caption. */
  #standIns(events, closeUps, beside) {
    const standIns = new Map();
    for (const { name, picture, layers = [], sound } of closeUps) {
      for (const layer of layers) standIns.set(`[${layer.alt}]`, () => null);
      if (picture) standIns.set(`[${picture.alt}]`, () => pictureFigure(picture, layers, name));
      if (sound) standIns.set(`[♪ ${sound.caption}]`, () => this.#speaker.caption(sound));
    }
    if (beside) {
      const { text = "", picture, sound } = beside;
      const shown = [...paragraphsOf(text), picture && `[${picture.alt}]`, sound && `[♪ ${sound.caption}]`];
      for (const words of shown) standIns.set(words, () => null);
    }
    for (const event of events) {
      if (event.type === "picture") standIns.set(`[${event.alt}]`, () => pictureFigure(event));
      if (event.type === "sound") standIns.set(`[♪ ${event.caption}]`, () => this.#speaker.caption(event));
    }
    return standIns;
  }

  #prose(text, mayBeUnknownRoom) {
    if (this.#roomAlts.has(text) || (this.#hasAlts && mayBeUnknownRoom && BRACKETED.test(text))) {
      return h("p.unseen", {}, text);
    }
    const [, caption] = text.match(/^\[(♪ .*)\]$/s) ?? [];
    if (caption) return h("p.sound-caption", {}, caption);
    const [first, ...lines] = text.split("\n");
    if (this.#roomNames.has(first.toLowerCase()) || (mayBeUnknownRoom && SHORT_FIRST_LINE.test(text))) {
      return h("p", {}, h("strong.place", {}, first), "\n", lines.join("\n"));
    }
    return h(LISTING.test(text) ? "p.listing" : "p", {}, text);
  }
}
