// Sets a message's text for the page.
//
// The text is complete for a terminal: a picture is a paragraph in square brackets with its alt and those of its
// layers, a sound is "[♪ caption]", and a document is there word for word. The events say what each of those stands
// for, and the real thing is put in its place.

import { h } from "../dom.js";
import { documentFigure, pictureFigure } from "./figures.js";

// Lists that the buttons repeat: those of a room, and those of a thing.
const ROOM_LIST = /^(You can see|Exits): /;
const THING_LIST = /^((In|On|With) [^:.\n]+|Inside|You could ask about): .*\.$/;
const SHORT_FIRST_LINE = /^[^\n.!?:"]{1,48}\n/;
const BRACKETED = /^\[(?!♪).*\]$/s;

function paragraphsOf(text) {
  return text
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.replace(/^\n|\s+$/g, ""))
    .filter(Boolean);
}

function bracketed(...words) {
  return `[${words.filter(Boolean).join(" ").trim().replace(/\s+/g, " ")}]`;
}

function wordsFor(picture, layers = []) {
  return bracketed(picture.alt, ...layers.map(({ alt }) => alt));
}

export class Narration {
  #speaker;
  #roomNames = new Set();
  #roomPictures = new Set();
  #describesPictures = false;

  constructor(speaker) {
    this.#speaker = speaker;
  }

  /** Note how a view's room is named and described, so as to know those paragraphs in a text. */
  learn({ room, format }) {
    this.#describesPictures = format >= 2;
    this.#roomNames.add(room.name.toLowerCase());
    if (this.#describesPictures) this.#roomPictures.add(wordsFor(room, room.layers));
  }

  /** Returns the elements for an `events` or an `error`. What is shown by the close-up `beside` is left out. */
  elements({ type, message, text = "", events = [], view }, beside = null) {
    if (type === "error") return [h("p.trouble", {}, message)];
    if (view) this.learn(view);
    const examined = events
      .filter((event) => event.type === "examined" && event.close_up)
      .map((event) => event.close_up);
    const standIns = this.#standIns(events, examined, beside);
    // Past rooms come with no view to know them by, so they are known by their shape.
    const mayHaveUnknownRoom = !view && (!events.length || events.some((event) => /^(went|looked)$/.test(event.type)));

    const paragraph = (words) => {
      if (standIns.has(words)) return standIns.get(words).shift();
      if (beside && THING_LIST.test(words)) return null;
      // What is left in brackets after a close-up is its sprite and its lock, in words.
      if (examined.length && BRACKETED.test(words)) return !beside && h("p.unseen", {}, words);
      return this.#prose(words, mayHaveUnknownRoom);
    };

    // A document may have blank lines of its own, so documents are cut out before the rest is split.
    const elements = [];
    let rest = `\n${text}`;
    for (const { document, name, thing } of examined.filter((closeUp) => closeUp.document)) {
      const words = document.trim();
      const at = rest.lastIndexOf(words);
      if (at < 0) continue;
      elements.push(
        paragraphsOf(rest.slice(0, at)).map(paragraph),
        thing !== beside?.thing && documentFigure(document, name),
      );
      rest = rest.slice(at + words.length);
    }
    elements.push(paragraphsOf(rest).map(paragraph));
    // A picture with no alt has no paragraph to take the place of.
    return [elements, [...standIns.values()]].flat(Infinity).filter(Boolean);
  }

  /** For each paragraph that stands for something, the elements to put there: one each time that it comes. */
  #standIns(events, examined, beside) {
    const standIns = new Map();
    const add = (words, element) => standIns.set(words, [...(standIns.get(words) ?? []), element]);
    for (const { thing, name, text, picture, layers, sound } of examined) {
      const isWanted = thing !== beside?.thing;
      if (picture) add(wordsFor(picture, layers), isWanted && pictureFigure(picture, layers, name));
      if (sound) add(bracketed("♪", sound.caption), isWanted && this.#speaker.caption(sound));
      if (!isWanted) for (const words of paragraphsOf(text || beside.text)) add(words, null);
    }
    for (const event of events) {
      if (event.type === "picture") add(wordsFor(event), pictureFigure(event));
      if (event.type === "sound") add(bracketed("♪", event.caption), this.#speaker.caption(event));
    }
    return standIns;
  }

  #prose(text, mayBeUnknownRoom) {
    if (this.#roomPictures.has(text) || (this.#describesPictures && mayBeUnknownRoom && BRACKETED.test(text))) {
      return h("p.unseen", {}, text);
    }
    const [, caption] = text.match(/^\[(♪ .*)\]$/s) ?? [];
    if (caption) return h("p.sound-caption", {}, caption);
    const [first, ...lines] = text.split("\n");
    if (this.#roomNames.has(first.toLowerCase()) || (mayBeUnknownRoom && SHORT_FIRST_LINE.test(text))) {
      return h("p", {}, h("strong.place", {}, first), "\n", lines.join("\n"));
    }
    return h(ROOM_LIST.test(text) ? "p.listing" : "p", {}, text);
  }
}
