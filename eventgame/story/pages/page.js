// A story: the scene, what can be tapped, and the transcript. What is on offer comes from the view alone.

import { button, capital, fill, h, icon, keepingFocus } from "../dom.js";
import { Keypad } from "./keypad.js";
import { Menu } from "./menu.js";
import { Scene } from "./scene.js";

const BEARINGS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
const BUILT_IN = ["examine", "take", "open", "use", "wait"];

/** A verb and its things, as a structured command. */
function commandFor(verb, thing, on) {
  const isPlain = BUILT_IN.includes(verb) && (verb === "use" || !on);
  return isPlain ? { type: verb, thing: thing?.id, on: on?.id } : { type: "do", verb, thing: thing?.id, on: on?.id };
}

function label(verb) {
  return capital(verb.replaceAll("_", " "));
}

function exitSign({ id, shut }) {
  if (shut) return icon("lock");
  if (id === "up" || id === "down") return icon(id);
  if (!BEARINGS.includes(id)) return icon("door");
  const arrow = icon("arrow");
  arrow.style.rotate = `${BEARINGS.indexOf(id) * 45}deg`;
  return arrow;
}

/** Narration is plain text. This only picks out a room's heading, and the lists that the buttons repeat. */
function paragraph(text) {
  const [, heading, rest] = text.match(/^([^\n.!?:"]{1,48})\n(.*)$/s) ?? [];
  if (heading) return h("p", {}, h("strong.place", {}, heading), "\n", rest);
  return h(/^(You can see|Exits): /.test(text) ? "p.listing" : "p", {}, text);
}

export const blurb = "Look about, pick things up, and find the way through. Alone, or with friends in the same rooms.";

export default function storyPage(table) {
  return new StoryPage(table);
}

class StoryPage {
  #table;
  #view;
  #scene = new Scene((id, marker) => this.#tap(id, marker));
  #menu;
  #keypad = null;
  #tray = h("section.tray", { "aria-label": "What you can do", tabindex: -1 });
  #question = h("div.question", { role: "status" });
  #pair = null; // the verb and its first thing, while the second is being chosen

  constructor(table) {
    this.#table = table;
    this.#menu = new Menu(table.signal);
    table.transcript.paragraph = paragraph;
    this.element = h(
      "main.story",
      { onkeydown: (event) => event.key === "Escape" && this.#choosePair(null) },
      this.#scene.element,
      table.transcript.element,
      this.#tray,
      this.#question,
      table.commandLine,
      this.#menu.element,
    );
  }

  progress(view) {
    return view.ending ? (view.ending.win ? "won" : "lost") : capital(view.room.name);
  }

  draw(view) {
    // What a menu offers may have gone, by another player's move.
    const hasChanged = JSON.stringify(view) !== JSON.stringify(this.#view);
    this.#view = view;
    if (!hasChanged) return;
    this.#menu.close();
    if (this.#keypad && (view.ending || !this.#find(this.#keypad.thing.id)?.keypad)) this.#keypad.close();
    if (this.#pair && (view.ending || !this.#find(this.#pair.thing.id))) this.#pair = null;
    this.#redraw();
  }

  #find(id) {
    return [...this.#view.things, ...this.#view.inventory].find((thing) => thing.id === id);
  }

  #redraw() {
    const view = this.#view;
    const pair = this.#pair;
    this.element.classList.toggle("pairing", pair !== null);
    this.#scene.draw(view, this.#table.isPlayer);
    const cancel = button("", "Cancel", () => this.#choosePair(null));
    keepingFocus(
      this.element,
      () => {
        fill(this.#tray, view.ending ? this.#ending(view.ending) : this.#shelves(view));
        fill(this.#question, pair && [h("span", {}, `${label(pair.verb)} ${pair.thing.name} on what?`), cancel]);
      },
      this.#tray,
    );
  }

  #shelves(view) {
    const shelf = (name, title, chips, empty) => {
      const items = chips.length ? chips : h("span.muted", {}, empty);
      const heading = h("h3.label", {}, title);
      return h(`div.shelf.${name}`, { role: "group", "aria-label": title }, heading, h("div.chips", {}, items));
    };
    const things = (list) => list.map((thing) => this.#thingChip(thing));
    const isCarried = (thing) => view.inventory.includes(thing) || (thing.in && isCarried(this.#find(thing.in)));
    const here = view.things.filter((thing) => !isCarried(thing));
    return [
      shelf(
        "exits",
        "Go",
        view.exits.map((exit) => this.#exitChip(exit)),
        "No way out that you can see.",
      ),
      shelf("things", "Here", things(here), view.room.dark ? "It is too dark to see." : "Nothing of note."),
      shelf("held", "Held", things([...view.inventory, ...view.things.filter(isCarried)]), "Nothing yet."),
      this.#table.isPlayer && h("div.shelf.bare", {}, h("div.chips", {}, this.#bareChips(view))),
    ];
  }

  #chip(selector, key, content, onclick, more = {}) {
    return button(`.chip${selector}`, content, onclick, { "data-key": key, disabled: !this.#table.isPlayer, ...more });
  }

  #exitChip(exit) {
    const content = [exitSign(exit), exit.name, exit.shut && h("span.unseen", {}, " (shut)")];
    const go = () => this.#send({ type: "go", exit: exit.id });
    return this.#chip(exit.shut ? ".shut" : "", `exit ${exit.id}`, content, go);
  }

  #thingChip(thing) {
    const content = [thing.name, thing.open && [" ", h("small", {}, "open")]];
    const onclick = (event) => this.#tap(thing.id, event.currentTarget);
    const more = {
      "aria-haspopup": this.#pair ? null : "dialog",
      onpointerenter: () => this.#scene.point(thing.id),
      onpointerleave: () => this.#scene.point(null),
      onfocus: () => this.#scene.point(thing.id),
      onblur: () => this.#scene.point(null),
    };
    return this.#chip(this.#pair?.thing.id === thing.id ? ".chosen" : "", `thing ${thing.id}`, content, onclick, more);
  }

  #bareChips(view) {
    const chip = (key, content, command) => this.#chip(".quiet", key, content, () => this.#send(command));
    return [
      chip("look", "Look", { type: "look" }),
      view.bare_verbs.map((verb) => chip(`verb ${verb}`, label(verb), commandFor(verb))),
      view.hints && chip("hint", [icon("hint"), "Hint"], { type: "hint" }),
    ];
  }

  #ending(ending) {
    const again = this.#table.isPlayer && button(".primary", "Play again", this.#table.playAgain);
    return h(
      "div.the-end",
      {},
      h("h3", {}, ending.win ? "The end. You have won." : "The end. You have lost."),
      h("div.row", {}, again, h("a.button", { href: "#" }, "Other games")),
    );
  }

  #send(command) {
    this.#choosePair(null);
    return this.#table.send(command);
  }

  /** The structured `open` is literal. Typed, it uses a key that is in hand, which is what a tap means too. */
  #act(verb, thing) {
    if (verb === "open" && thing.locked) this.#table.type(`open ${thing.id}`);
    else this.#send(commandFor(verb, thing));
  }

  #choosePair(pair) {
    if (pair === this.#pair) return;
    this.#pair = pair;
    this.#redraw();
  }

  #tap(id, anchor) {
    const thing = this.#find(id);
    if (!this.#pair) this.#menu.open(anchor, capital(thing.name), this.#choices(thing));
    else if (this.#pair.thing.id === id) this.#choosePair(null);
    else this.#send(commandFor(this.#pair.verb, this.#pair.thing, thing));
  }

  /** Groups of `[label, action]`, by their headings. */
  #choices(thing) {
    const { inventory, pair_verbs: pairVerbs } = this.#view;
    const alone = thing.verbs.map((verb) => [label(verb), () => this.#act(verb, thing)]);
    if (thing.keypad) alone.splice(1, 0, ["Enter a code…", () => this.#openKeypad(thing)]);
    const paired = pairVerbs.map((verb) => [`${label(verb)} on…`, () => this.#choosePair({ verb, thing })]);
    const tools = inventory.some((held) => held.id === thing.id) ? [] : inventory;
    return [
      ["", [...alone, ...paired]],
      ["Use on it", tools.map((tool) => [tool.name, () => this.#send(commandFor("use", tool, thing))])],
    ];
  }

  #openKeypad(thing) {
    this.#keypad = new Keypad(thing, (code) => this.#send({ type: "enter_code", thing: thing.id, code }));
  }
}
