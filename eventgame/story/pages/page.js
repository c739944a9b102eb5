// A story's page. It lays out the parts, gives each the view, and decides what a tap means. What is on offer comes
// from the view alone. In format 2 a tap on a thing opens its close-up; in format 1 it opens a menu of verbs.

import { button, capital, h, icon, keepingFocus } from "../dom.js";
import { say } from "../labels.js";
import { CloseUp } from "./close-up.js";
import { CodeDialog } from "./code-dialog.js";
import { Echo } from "./echo.js";
import { Hints } from "./hints.js";
import { Lock } from "./lock.js";
import { Menu } from "./menu.js";
import { Narration } from "./narration.js";
import { Notebook } from "./notebook.js";
import { fillIfChanged, iconButton, openSheet, sheetBody } from "./parts.js";
import { Scene } from "./scene.js";
import { Speaker } from "./speaker.js";
import { commandFor, eventsOf, findThing, isLoose, sendVerb } from "./things.js";
import { Tray } from "./tray.js";
import { TriedCodes } from "./tried-codes.js";
import { learnVerbs, pairQuestion, pairVerbLabel, verbLabel } from "./verbs.js";

// A picture wider than this leaves room for the lists beneath it on a desktop.
const WIDE_RATIO = 1.55;

export const blurb = say("story-blurb");

export default function storyPage(table) {
  return new StoryPage(table);
}

class StoryPage {
  #table;
  #view;
  #speaker;
  #narration;
  #echo = new Echo();
  #triedCodes = new TriedCodes();
  #scene;
  #tray;
  #menu;
  #locks = new Map();
  #lockedThings = new Map(); // the id of each lock's thing
  #thingDialog = null; // the close-up or code dialog that is open
  #finale = null; // the picture of the ending, which takes the place of the room
  #lastThingId = null;
  #pair = null; // the verb and its first thing, while the second is being chosen
  #question = h("div.question", { role: "status" });
  #hint = button(".aid", [icon("hint"), say("hints-title")], () => this.#askForHint());
  #notebook = button(".aid", [icon("book"), say("notebook-title")], () => this.#openNotebook());
  #zoom = iconButton("zoom-in", say("zoom-room"), () => this.#scene.zoom());
  #mute;

  constructor(table) {
    this.#table = table;
    this.#speaker = new Speaker(table.signal);
    this.#narration = new Narration(this.#speaker);
    table.transcript.narration = (message) => this.#narration.elements(message);
    table.transcript.echo = (message) => this.#echo.of(message);
    const listener = {
      tapThing: (id, anchor) => this.#tap(id, anchor),
      tapExit: (exit) => this.#go(exit),
      send: (command) => this.#send(command),
      point: (key) => this.#scene.point(key),
      pictureShown: (ratio) => this.#fitTo(ratio),
    };
    this.#scene = new Scene(listener);
    this.#tray = new Tray(table, listener);
    this.#menu = new Menu(table.signal);
    this.#mute = this.#speaker.muteButton();
    this.barButtons = [this.#zoom, this.#mute];
    this.element = h(
      "main.story",
      { onkeydown: (event) => event.key === "Escape" && this.#choosePair(null) },
      this.#scene.element,
      this.#tray.element,
      this.#tray.held,
      h("div.foot", {}, table.commandLine, this.#notebook, this.#hint),
      this.#question,
      table.transcript.element, // last, since Tab stops at each picture and sound in it
      this.#menu.element,
    );
  }

  progress({ ending, room }) {
    return ending ? null : capital(room.name); // the home page says how a match ended, in its own language
  }

  scene({ room, ending }) {
    return ending ? "" : room.id;
  }

  hear(message) {
    if (!this.#triedCodes.hear(message)) return;
    for (const [lock, id] of this.#lockedThings) this.#showTried(lock, id);
  }

  draw(view, message) {
    const hasJustEnded = view.ending && this.#view && !this.#view.ending;
    this.#view = view;
    learnVerbs(view);
    this.#echo.learn(view);
    this.#narration.learn(view, message.text);
    if (!view.ending) this.#finale = null;
    else if (hasJustEnded) this.#finale = eventsOf(message).findLast(({ type }) => type === "picture");
    if (this.#pair && (view.ending || !findThing(view, this.#pair.thing.id))) this.#pair = null;
    this.#redraw();
    this.#speaker.setAmbience(view.ending ? null : view.room.ambience);
    if (view.ending) this.#thingDialog?.dialog.close();
    else if (this.#thingDialog?.dialog.open) this.#thingDialog.draw(view, message);
    if (message.type === "events") this.#perform(message, hasJustEnded);
  }

  /** The id of the thing whose close-up is open, if one is. */
  get closeUpId() {
    return this.#thingDialog instanceof CloseUp && this.#thingDialog.dialog.open ? this.#lastThingId : null;
  }

  /** Open a thing's close-up as an earlier answer showed it, with no move made. */
  showCloseUp(id, answer) {
    const thing = findThing(this.#view, id);
    if (thing && !this.#view.ending) this.#openCloseUp(thing, answer);
  }

  get #hasCloseUps() {
    return this.#view.format >= 2;
  }

  #redraw() {
    const { room } = this.#view;
    const { image, alt } = this.#finale ?? {};
    const view = image ? { ...this.#view, room: { name: room.name, image, alt }, things: [] } : this.#view;
    const pair = this.#pair;
    const { isPlayer } = this.#table;
    this.element.classList.toggle("pairing", pair !== null);
    this.element.classList.toggle("illustrated", Boolean(view.room.image) || this.element.matches(".illustrated"));
    this.#hint.hidden = !view.hints || !isPlayer || Boolean(view.ending);
    if (this.#hasCloseUps)
      this.#table.commandLine.querySelector("input")?.setAttribute("placeholder", say("command-label"));
    this.#notebook.hidden = this.#mute.hidden = !this.#hasCloseUps;
    this.#zoom.hidden = !view.room.image;
    this.#scene.draw(view, isPlayer);
    const drawButtons = () => {
      this.#tray.draw(view, pair?.thing.id);
      const question = pair && pairQuestion(pair.verb, pair.thing);
      const cancel = () => button("", say("story-cancel"), () => this.#choosePair(null));
      fillIfChanged(this.#question, question, () => question && [h("span", {}, question), cancel()]);
    };
    keepingFocus(this.element, drawButtons, this.#tray.element);
    this.#menu.redraw(this.element);
  }

  #fitTo(ratio) {
    this.element.style.setProperty("--ratio", ratio);
    this.element.classList.toggle("panoramic", ratio > WIDE_RATIO);
  }

  /** What a move sets off as it happens. Moves that are caught up on come with no view, so they never get here. */
  #perform(message, hasJustEnded) {
    const { events } = message;
    const isOwn = message.player === this.#table.player;
    // This player may be listening to a clue, so a teammate's close-ups are silent and their moves cut nothing short.
    const isTeammates = !isOwn && this.#table.isPlayer;
    const soundOf = (event) => (event.type === "sound" ? event : !isTeammates && event.close_up?.sound);
    const sounds = events.map(soundOf).filter(Boolean);
    if (!isTeammates) this.#speaker.play(...sounds);
    else if (sounds.length) this.#speaker.strike(sounds.at(-1));
    for (const { type, reason, thing: id, seconds } of events) {
      const thing = (type === "lock_cooling" || reason === "cooling") && findThing(this.#view, id);
      if (thing?.keypad) this.#lockOf(thing).coolFor(seconds);
    }
    const hasPicture = events.some(({ type }) => type === "picture");
    if (hasJustEnded && this.#hasCloseUps)
      this.#showMoment(this.#view.ending.win ? say("story-won") : say("story-lost"), message);
    // A close-up that stays open shows the picture itself, so that nothing is told twice.
    else if (isOwn && hasPicture && !this.#thingDialog?.dialog.open) {
      const { name } = findThing(this.#view, events[0].on ?? events[0].thing) ?? this.#view.room;
      this.#showMoment(capital(name), message);
    }
  }

  /** An ending, or a move with a picture of its own, deserves more room than the transcript has. */
  #showMoment(title, message) {
    const body = sheetBody(h("div.prose", {}, this.#narration.elements(message)));
    const onward = h(
      "div.sheet-foot",
      {},
      button(".primary", say("story-continue"), () => dialog.close()),
    );
    const dialog = openSheet(".moment", title, { after: [this.#speaker.muteButton()] }, body, onward);
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target !== body || event.repeat) return;
      event.preventDefault(); // or it would also press the button that gets the focus back
      dialog.close();
    });
    dialog.addEventListener("close", () => this.#recoverFocus());
  }

  #send(command, about) {
    this.#choosePair(null);
    return this.#table.send(command, about);
  }

  #go(exit) {
    const { name } = this.#view.exits.find(({ id }) => id === exit);
    this.#send({ type: "go", exit, room: this.#view.room.id }, { label: name, leavesScene: true });
  }

  #choosePair(pair) {
    if (pair === this.#pair) return;
    this.#pair = pair;
    this.#redraw();
  }

  #askForHint() {
    if (this.#hasCloseUps) new Hints(this.#table, this.#narration);
    else this.#send({ type: "hint" });
  }

  #openNotebook(pin) {
    new Notebook(this.#view.notebook ?? [], this.#speaker, pin);
  }

  #tap(id, anchor) {
    const thing = findThing(this.#view, id);
    if (this.#pair?.thing.id === id) this.#choosePair(null);
    else if (this.#pair) this.#completePair(thing);
    else if (!this.#hasCloseUps) this.#menu.open(anchor, capital(thing.name), () => this.#menuChoices(id));
    else if (!isLoose(this.#view, thing)) this.#lookAt(id);
    else {
      const commands = [commandFor("examine", thing), commandFor("take", thing)];
      this.#openCloseUp(thing, this.#send({ type: "several", commands }, { label: thing.name }));
    }
  }

  /** If the move changes how the second thing looks, or what that is in, its close-up shows it. */
  async #completePair({ id }) {
    const answer = await this.#send(commandFor(this.#pair.verb, this.#pair.thing, { id }));
    const thing = findThing(this.#view, eventsOf(answer)[0]?.close_up?.thing);
    if (thing && !document.querySelector("dialog[open]")) this.#openCloseUp(thing, answer);
  }

  #lookAt(id, from) {
    const thing = findThing(this.#view, id);
    if (thing) this.#openCloseUp(thing, this.#send(commandFor("examine", thing)), from);
  }

  #openCloseUp(thing, answer, from) {
    const page = {
      table: this.#table,
      speaker: this.#speaker,
      narration: this.#narration,
      lockOf: (each) => this.#lockOf(each),
      lookAt: (id, outer) => this.#lookAt(id, outer),
      openNotebook: (pin) => this.#openNotebook(pin),
      choosePair: (pair) => this.#choosePair(pair),
      show: (other, answer, outer) => this.#openCloseUp(other, answer, outer),
    };
    this.#openThingDialog(thing, () => new CloseUp(page, this.#view, thing, from)).start(answer);
  }

  #openThingDialog({ id }, open) {
    this.#thingDialog?.dialog.close();
    this.#thingDialog = open();
    this.#lastThingId = id;
    this.#thingDialog.dialog.addEventListener("close", () => this.#recoverFocus());
    return this.#thingDialog;
  }

  /** The button that opened a dialog may have been drawn anew since, and the browser then has nowhere to return to. */
  #recoverFocus() {
    if (document.querySelector("dialog[open]") || this.element.contains(document.activeElement)) return;
    const chip = this.element.querySelector(`.chip[data-key="${CSS.escape(`thing ${this.#lastThingId}`)}"]`);
    (chip ?? this.#tray.element).focus({ preventScroll: true });
  }

  #lockOf({ id, keypad }) {
    const key = JSON.stringify([id, keypad]);
    const send = (code) => this.#send({ type: "enter_code", thing: id, code }, { label: this.#echo.code(id, code) });
    if (!this.#locks.has(key)) {
      const lock = new Lock(keypad, this.#speaker, send);
      this.#locks.set(key, lock);
      this.#lockedThings.set(lock, id);
      this.#showTried(lock, id);
    }
    return this.#locks.get(key);
  }

  #showTried(lock, id) {
    lock.showTried(this.#triedCodes.at(id).map(({ name, code }) => ({ name, code: this.#echo.code(id, code) })));
  }

  /** Groups of `[label, action]` by their headings, or null if the thing is out of reach. */
  #menuChoices(id) {
    const { inventory, pair_verbs: pairVerbs, ending } = this.#view;
    const thing = findThing(this.#view, id);
    if (!thing || ending) return null;
    const alone = thing.verbs.map((verb) => [verbLabel(verb), () => sendVerb(this.#table, verb, thing)]);
    const enterCode = () => this.#openThingDialog(thing, () => new CodeDialog(thing, this.#lockOf(thing)));
    if (thing.keypad) alone.splice(1, 0, [say("lock-enter-code"), enterCode]);
    const paired = pairVerbs.map((verb) => [pairVerbLabel(verb), () => this.#choosePair({ verb, thing })]);
    const tools = inventory.includes(thing) ? [] : inventory;
    return [
      ["", [...alone, ...paired]],
      [say("close-up-use-on-it"), tools.map((tool) => [tool.name, () => this.#send(commandFor("use", tool, thing))])],
    ];
  }
}
