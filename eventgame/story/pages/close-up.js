// One thing, seen close: what it looks like, its lock, and all that can be done with it.
//
// It is redrawn part by part as the game changes, and only the player's own move closes it.

import { button, capital, fill, h, keepingFocus } from "../dom.js";
import { say } from "../labels.js";
import { markingMore } from "../scrolling.js";
import { teammateDid } from "../transcript.js";
import { closeUpFigures } from "./figures.js";
import { fillIfChanged, iconButton, openSheet, sheetBody, whileWaiting } from "./parts.js";
import { pictureAddress } from "./picture.js";
import { ThingActions } from "./thing-actions.js";
import { eventsOf, findThing } from "./things.js";

export class CloseUp {
  #page;
  #view;
  #thing; // as it was when last in reach
  #shown = null; // the newest close-up that the server has sent of it
  #isLoading = true;
  #isWaiting = false;
  #lock = null;
  #noteId = null; // the thing whose note is shown in place of this one's close-up
  #mute;
  #tabs = markingMore(h("div.chips.note-tabs", { role: "group", "aria-label": say("notebook-pinned") }));
  #sight = markingMore(h("div.sight.prose", { "aria-live": "polite" }, h("p.slow", {}, say("story-waiting"))));
  #notice = h("p.notice");
  #lockPlace = h("div.lock-place");
  #actions;
  #reply = markingMore(h("div.reply.prose", { role: "status" }));
  #body;

  /**
   * `page` has `table`, `speaker`, `narration`, `lockOf(thing)`, `openNotebook(pin)`, `lookAt(id, from)`,
   * `show(thing, answer, from)` and `choosePair(pair)`. `from` is the thing whose close-up led to this one, if any.
   */
  constructor(page, view, thing, from) {
    this.#page = page;
    this.#view = view;
    this.#thing = thing;
    this.#mute = page.speaker.muteButton();
    this.#mute.hidden = true;
    this.#actions = new ThingActions(page, { act: (send) => this.#act(send), close: () => this.dialog.close() });
    const parts = [this.#notice, this.#lockPlace, this.#actions.elements];
    this.#body = sheetBody(this.#sight, markingMore(h("div.controls", {}, parts)));
    const before = [from && iconButton("back", say("close-up-back", { thing: from.name }), () => page.lookAt(from.id))];
    const pin = (note) => this.#pin(note);
    const after = [this.#mute, iconButton("book", say("notebook-title"), () => page.openNotebook(this.#lock && pin))];
    this.dialog = openSheet(
      ".close-up.loading",
      capital(thing.name),
      { before, after },
      this.#tabs,
      this.#body,
      this.#reply,
    );
    this.dialog.addEventListener("keydown", (event) => this.#lock?.keyDown(event));
  }

  /** Show the answer to the move that opened this, which may be on its way. If it is lost, the notebook serves. */
  async start(sending) {
    const answer = await sending;
    this.#isLoading = false;
    this.dialog.classList.remove("loading");
    const sent = answer ? eventsOf(answer).map((event) => event.close_up) : this.#view.notebook;
    this.#shown ??= sent?.findLast((closeUp) => closeUp?.thing === this.#thing.id) ?? null;
    const { text, picture, document, sound } = this.#shown ?? {};
    // For a thing with nothing to show, the answer starts by saying so, or by telling how to type a code for its lock.
    if (eventsOf(answer)[0]?.type === "examined" && this.#shown && !(text || picture || document || sound)) {
      this.#shown = { ...this.#shown, text: answer.text.split("\n\n")[0], isForTypists: Boolean(this.#thing.keypad) };
    }
    this.#redraw();
    this.#showAnswer(answer);
  }

  draw(view, message) {
    this.#view = view;
    const { id } = this.#thing;
    const events = eventsOf(message);
    const before = this.#shown;
    for (const { close_up: closeUp } of events) {
      // Only examining sends the sound, and it can still be played again afterwards.
      if (closeUp?.thing === id) this.#shown = { ...closeUp, sound: closeUp.sound ?? this.#shown?.sound };
    }
    if (this.#isLoading) return;
    this.#redraw();
    const isOwn = message.player === this.#page.table.player;
    if (isOwn && this.#isSpent(events, before)) return this.dialog.close();
    const changesIt = ({ type, thing, on }) => !["examined", "refused"].includes(type) && [thing, on].includes(id);
    if (!isOwn && events.some(changesIt)) {
      const echo = h("p.echo", {}, teammateDid(message.name, this.#page.table.transcript.echo(message)));
      fill(this.#reply, echo, this.#page.narration.elements(message, this.#shown));
    }
  }

  /** Whether a lock has opened with a picture of its own, and has left nothing new to see here. */
  #isSpent(events, before) {
    const sight = (closeUp) => JSON.stringify([closeUp?.picture, closeUp?.layers, closeUp?.document]);
    const isRewarded = ["lock_opened", "picture"].every((type) => events.some((event) => event.type === type));
    return isRewarded && !this.#actions.hasContents && sight(before) === sight(this.#shown);
  }

  #redraw() {
    const found = findThing(this.#view, this.#thing.id);
    this.#thing = found ?? this.#thing;
    keepingFocus(this.dialog, () => this.#drawParts(found), this.#body);
  }

  /** `thing` is undefined while it is out of reach. Its lock then stays, with whatever has been entered. */
  #drawParts(thing) {
    this.#drawLock();
    const notes = [...(this.#lock?.pinned.values() ?? [])];
    const note = this.#lock?.pinned.get(this.#noteId);
    const seen = note ?? this.#shown;
    fillIfChanged(this.#tabs, [notes, note], () => notes.length > 0 && this.#noteTabs(notes, note?.thing ?? null));
    const sprite = !note && !seen?.picture && !seen?.document && this.#thing.sprite;
    fillIfChanged(this.#sight, [seen, sprite], () => [
      sprite && h("img.portrait", { src: pictureAddress(sprite.image), alt: sprite.alt }),
      seen && !seen.isForTypists && closeUpFigures(seen, this.#page.speaker),
    ]);
    this.#mute.hidden = !seen?.sound && !this.#lock?.sounds.length;
    fill(this.#notice, !thing && say("close-up-out-of-reach"));
    this.#actions.draw(this.#view, this.#thing, Boolean(thing));
  }

  #drawLock() {
    const lock = this.#thing.keypad ? this.#page.lockOf(this.#thing) : null;
    if (lock === this.#lock) return;
    this.#lock = lock;
    fill(this.#lockPlace, lock?.element);
    this.dialog.classList.toggle("has-lock", lock !== null);
    if (!lock) return;
    for (const sound of lock.sounds) this.#page.speaker.load(sound);
    lock.onWaiting = () => this.#showWaiting();
    lock.onAnswer = (answer, isTaken) => {
      this.#showAnswer(answer);
      if (isTaken) this.#body.scrollTo(0, 0);
      else lock.element.scrollIntoView({ block: "nearest" });
    };
  }

  #pin(note) {
    this.#lock?.pinned.set(note.thing, note);
    fill(this.#reply);
    this.#showNote(note.thing);
  }

  #showNote(id) {
    this.#noteId = id;
    this.#redraw();
    this.#body.scrollTo(0, 0);
    this.#tabs.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** One for the thing itself, and one for each note that is kept beside its lock. */
  #noteTabs(notes, showing) {
    const tab = (id, name) =>
      button(".chip", name, () => this.#showNote(id), { "aria-pressed": id === showing, "data-key": `note ${id}` });
    return [tab(null, this.#thing.name), notes.map(({ thing, name }) => tab(thing, name))];
  }

  /** Make a move, unless one is waiting. If it changes how another thing looks, that one's close-up takes over. */
  async #act(send) {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const answer = await whileWaiting(send(), () => this.#showWaiting());
    this.#isWaiting = false;
    const [{ type, close_up: changed } = {}] = eventsOf(answer);
    // Someone who takes one thing out of a box is likely to want the next, so they stay at the box.
    const other = type !== "taken" && changed?.thing !== this.#thing.id && findThing(this.#view, changed?.thing);
    if (other && this.dialog.open) this.#page.show(other, answer, other.in === this.#thing.id ? this.#thing : null);
    else this.#showAnswer(answer);
  }

  #showWaiting() {
    fill(this.#reply, h("p.muted", {}, say("story-waiting")));
  }

  #showAnswer(answer) {
    if (eventsOf(answer).some(({ type }) => type === "went")) return this.dialog.close();
    fill(this.#reply, answer && this.#page.narration.elements(answer, this.#shown));
    this.#reply.scrollTo(0, 0);
    if (!findThing(this.#view, this.#thing.id)) fill(this.#notice); // the answer says what became of it
  }
}
