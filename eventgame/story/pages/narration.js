// Sets a message's text for the page.
//
// The text is complete for a terminal: a picture is a paragraph in square brackets with its alt and those of its
// layers, a sound is "[♪ caption]", and a document is there word for word. The events say what each of those stands
// for, and the real thing is put in its place.
//
// A room's heading and the engine's lists are known by where they stand and by the names in them, never by their words,
// which are the language's or the author's to choose.

import { capital, h } from "../dom.js";
import { documentFigure, pictureFigure } from "./figures.js";
import { findThing, isCarried } from "./things.js";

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

/** Whether a text begins with a room. It does after a look or a walk, unless a rule then moved the players on. */
function beginsWithRoom([first, ...rest]) {
  const next = rest.find(({ type }) => type === "went");
  return first?.type === "looked" || (first?.type === "went" && "exit" in first && (!next || "exit" in next));
}

/** What a line says before the first of some names, each taken as a whole word. */
function wordsBefore(line, names) {
  const spaced = (words) => ` ${words.replace(/[^\p{L}\p{N}]/gu, (mark) => " ".repeat(mark.length))} `;
  const places = names.map(({ name }) => spaced(line).indexOf(spaced(name))).filter((place) => place >= 0);
  return places.length ? line.slice(0, Math.min(...places)) : "";
}

/** The paragraphs that only list what a thing's close-up has buttons for: what is in it, and its topics. */
function repeatedLists(view, closeUp, text, events) {
  const has = (...types) => events.some(({ type }) => types.includes(type));
  const paragraphs = paragraphsOf(text);
  // After examining, they follow the thing's own text. After another move, they come last, and never alone.
  const isExamined = has("examined");
  const own = paragraphsOf(closeUp.text ?? "");
  const candidates = isExamined ? paragraphs.filter((each) => !own.includes(each)) : paragraphs.slice(1).slice(-1);
  const isList = (names) => (words) =>
    !words.includes("\n") && !BRACKETED.test(words) && names.every(({ name }) => words.includes(name));
  const lists = [
    has("examined", "opened", "lock_opened") && view.things.filter((thing) => thing.in === closeUp.thing),
    has("examined", "asked") && findThing(view, closeUp.thing)?.topics,
  ];
  return lists.filter((names) => names?.length).map((names) => candidates.find(isList(names)));
}

export class Narration {
  #speaker;
  #roomNames = new Set();
  #listOpenings = new Set(); // such as "Exits: "
  #roomPictures = new Set();
  #describesPictures = false;

  constructor(speaker) {
    this.#speaker = speaker;
  }

  /** Note how a view's room is named and described, so as to know those paragraphs in any text. */
  learn(view, text = "") {
    const { room, format, exits, things, ending } = view;
    this.#describesPictures = format >= 2;
    this.#roomNames.add(room.name.toLowerCase());
    if (this.#describesPictures) this.#roomPictures.add(wordsFor(room, room.layers));
    // The lists come next after the room's own words and pictures, and the exits' is the last of them.
    const description = [capital(room.name), room.text].filter(Boolean).join("\n");
    const [, after = ""] = `\n\n${text}`.split(`\n\n${description}\n`);
    const lists = paragraphsOf(after).find((paragraph) => !paragraph.startsWith("["));
    const names = exits.length ? exits : things.filter((thing) => !isCarried(view, thing));
    const opening = lists && !ending && wordsBefore(lists.split("\n").at(-1), names);
    if (opening) this.#listOpenings.add(opening);
  }

  /** Returns the elements for an `events` or an `error`. What is shown by the close-up `beside` is left out. */
  elements({ type, message, text = "", events = [], view }, beside = null) {
    if (type === "error") return [h("p.trouble", {}, message)];
    if (view) this.learn(view, text);
    if (beginsWithRoom(events)) this.#roomNames.add(text.split("\n")[0].toLowerCase());
    const repeated = beside && view ? repeatedLists(view, beside, text, events) : [];
    const examined = events
      .filter((event) => event.type === "examined" && event.close_up)
      .map((event) => event.close_up);
    const standIns = this.#standIns(events, examined, beside);
    // Past rooms come with no view to know them by, so their pictures are known by their brackets.
    const mayHaveUnknownRoom = !view && (!events.length || events.some((event) => /^(went|looked)$/.test(event.type)));

    const paragraph = (words) => {
      if (standIns.has(words)) return standIns.get(words).shift();
      if (repeated.includes(words)) return null;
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
    if (this.#roomNames.has(first.toLowerCase())) {
      return h("p", {}, h("strong.place", {}, first), "\n", lines.join("\n"));
    }
    const isList =
      lines.length < 2 && [...this.#listOpenings].some((opening) => (lines[0] ?? first).startsWith(opening));
    return h(isList ? "p.listing" : "p", {}, text);
  }
}
