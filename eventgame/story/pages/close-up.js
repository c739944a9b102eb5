// One thing, seen close: what it looks like, its lock, and all that can be done with it.
//
// It is redrawn part by part as the game changes, and only the player's own move closes it.

import { button, capital, fill, h, keepingFocus } from "../dom.js";
import { say } from "../labels.js";
import { teammateDid } from "../transcript.js";
import { closeUpFigures } from "./figures.js";
import { chipGroup, fillIfChanged, iconButton, markingMore, openSheet, sheetBody, thingLabel } from "./parts.js";
import { pictureAddress } from "./picture.js";
import { commandFor, eventsOf, findThing, sendVerb } from "./things.js";
import { pairVerbLabel, verbLabel, verbOnThing } from "./verbs.js";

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
  #verbs = h("div.chips", { role: "group", "aria-label": say("story-verbs") });
  #contents = h("div");
  #topics = h("div");
  #question = this.#questionForm();
  #tools = h("div");
  #reply = markingMore(h("div.reply.prose", { role: "status" }));
  #body;

  /**
   * `page` has `table`, `speaker`, `narration`, `lockOf(thing)`, `openNotebook(pin)`, `lookAt(id, from)` and
   * `choosePair(pair)`. `from` is the thing whose close-up led to this one, if any.
   */
  constructor(page, view, thing, from) {
    this.#page = page;
    this.#view = view;
    this.#thing = thing;
    this.#mute = page.speaker.muteButton();
    this.#mute.hidden = true;
    const parts = [
      this.#notice,
      this.#lockPlace,
      this.#verbs,
      this.#contents,
      this.#topics,
      this.#question,
      this.#tools,
    ];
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

  /** Show the answer to the move that opened this, which may still be on its way. If it is lost, the notebook serves. */
  async start(sending) {
    const answer = await sending;
    this.#isLoading = false;
    this.dialog.classList.remove("loading");
    const sent = answer ? eventsOf(answer).map((event) => event.close_up) : this.#view.notebook;
    this.#shown ??= sent?.findLast((closeUp) => closeUp?.thing === this.#thing.id) ?? null;
    const { text, picture, document, sound } = this.#shown ?? {};
    // For a thing with nothing to show, the answer starts by saying so.
    if (eventsOf(answer)[0]?.type === "examined" && this.#shown && !(text || picture || document || sound)) {
      this.#shown = { ...this.#shown, text: answer.text.split("\n\n")[0] };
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
    return isRewarded && !this.#contents.hasChildNodes() && sight(before) === sight(this.#shown);
  }

  #redraw() {
    const found = findThing(this.#view, this.#thing.id);
    this.#thing = found ?? this.#thing;
    keepingFocus(this.dialog, () => this.#drawParts(found), this.#body);
  }

  /** `thing` is undefined while it is out of reach. Its lock then stays, with whatever has been entered. */
  #drawParts(thing) {
    const { inventory, things } = this.#view;
    this.#drawLock();
    const notes = [...(this.#lock?.pinned.values() ?? [])];
    const note = this.#lock?.pinned.get(this.#noteId);
    const seen = note ?? this.#shown;
    fillIfChanged(this.#tabs, [notes, note], () => notes.length > 0 && this.#noteTabs(notes, note?.thing ?? null));
    const sprite = !note && !seen?.picture && !seen?.document && this.#thing.sprite;
    fillIfChanged(this.#sight, [seen, sprite], () => [
      sprite && h("img.portrait", { src: pictureAddress(sprite.image), alt: sprite.alt }),
      seen && closeUpFigures(seen, this.#page.speaker),
    ]);
    this.#mute.hidden = !seen?.sound && !this.#lock?.sounds.length;
    fill(this.#notice, !thing && say("close-up-out-of-reach"));
    const inside = thing ? [...things, ...inventory].filter((each) => each.in === thing.id) : [];
    // A pigeonhole with no sprite of its own shows that of the letter in it.
    const rows = inside.map((each) => ({ sprite: things.find((inner) => inner.in === each.id)?.sprite, ...each }));
    const held = thing ? inventory.filter((each) => each.id !== thing.id && each.verbs.length) : [];
    fillIfChanged(this.#verbs, thing, () => thing && this.#verbChips(thing));
    fillIfChanged(this.#contents, rows, () => rows.length > 0 && this.#contentRows(thing, rows));
    fillIfChanged(this.#topics, thing?.topics, () => thing?.topics && this.#topicChips(thing));
    fillIfChanged(this.#tools, [held, thing?.holder], () => thing && this.#toolChips(thing, held));
    this.#question.hidden = !this.#thing.topics;
  }

  #drawLock() {
    const lock = this.#thing.keypad ? this.#page.lockOf(this.#thing) : null;
    if (lock === this.#lock) return;
    this.#lock = lock;
    fill(this.#lockPlace, lock?.element);
    this.dialog.classList.toggle("has-lock", lock !== null);
    if (!lock) return;
    for (const sound of lock.sounds) this.#page.speaker.load(sound);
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

  /** A button that makes a move. `send()` sends it. */
  #move(selector, key, content, send, properties = {}) {
    return button(`.chip${selector}`, content, () => this.#act(send), { "data-key": key, ...properties });
  }

  #verbsOf(thing) {
    // The lock is the way to open what takes a code.
    return thing.verbs.filter((verb) => verb !== "examine" && !(verb === "open" && thing.locked && thing.keypad));
  }

  #verbChips(thing) {
    const { table, choosePair } = this.#page;
    const alone = (verb) => this.#move(".verb", `verb ${verb}`, verbLabel(verb), () => sendVerb(table, verb, thing));
    const paired = (verb) => {
      const choose = () => {
        this.dialog.close();
        choosePair({ verb, thing });
      };
      return button(".chip.verb", pairVerbLabel(verb), choose, { "data-key": `pair ${verb}` });
    };
    return [this.#verbsOf(thing).map(alone), thing.pair_verbs?.map(paired)];
  }

  #contentRows(thing, inside) {
    const { table, lookAt } = this.#page;
    const row = (each) => {
      const look = button(".chip.inner", thingLabel(each), () => lookAt(each.id, thing), {
        "data-key": `in ${each.id}`,
      });
      const verbs = this.#verbsOf(each).map((verb) =>
        this.#move(".verb", `${verb} ${each.id}`, verbLabel(verb), () => sendVerb(table, verb, each), {
          "aria-label": verbOnThing(verb, each),
        }),
      );
      return h("div.content-row", {}, look, verbs);
    };
    const longestWord = Math.max(...inside.flatMap(({ name }) => name.split(" ")).map((word) => word.length));
    const title = thing.holder === "on" ? say("close-up-on-it") : say("close-up-in-it");
    return h("div", { "--letters": longestWord }, chipGroup(title, inside.map(row)));
  }

  #topicChips({ id: thing, topics }) {
    const ask = (topic) => () => this.#page.table.send({ type: "ask", thing, topic });
    return chipGroup(
      say("close-up-topics"),
      topics.map(({ id, name }) => this.#move(".topic", `topic ${id}`, name, ask(id))),
    );
  }

  #questionForm() {
    const words = { "aria-label": say("close-up-other-topic"), placeholder: say("close-up-other-topic") };
    const input = h("input", { ...words, autocomplete: "off", autocapitalize: "none", maxlength: 100 });
    const onsubmit = (event) => {
      event.preventDefault();
      const topic = input.value.trim();
      if (!topic || this.#isWaiting) return;
      input.value = "";
      const thing = this.#view.verb_names ? this.#thing.name : this.#thing.id;
      this.#act(() => this.#page.table.type(say("close-up-typed-question", { thing, topic })));
    };
    return h("form.other-topic", { onsubmit }, input, h("button", {}, say("close-up-ask")));
  }

  #toolChips(thing, held) {
    const chip = (verb, tool) => {
      const content = thingLabel(verb === "use" ? tool : { ...tool, name: verbOnThing(verb, tool) });
      return this.#move(".tool", `tool ${verb} ${tool.id}`, content, () =>
        this.#page.table.send(commandFor(verb, tool, thing)),
      );
    };
    const chips = held.flatMap((tool) =>
      [...new Set(["use", ...(tool.pair_verbs ?? [])])].map((verb) => chip(verb, tool)),
    );
    return chipGroup(
      { in: say("close-up-put-in"), on: say("close-up-put-on") }[thing.holder] ?? (thing.topics ? say("close-up-offer") : say("close-up-use-on-it")),
      chips,
    );
  }

  async #act(send) {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const slow = setTimeout(() => fill(this.#reply, h("p.muted", {}, say("story-waiting"))), 500);
    const answer = await send();
    clearTimeout(slow);
    this.#isWaiting = false;
    this.#showAnswer(answer);
  }

  #showAnswer(answer) {
    if (eventsOf(answer).some(({ type }) => type === "went")) return this.dialog.close();
    fill(this.#reply, answer && this.#page.narration.elements(answer, this.#shown));
    this.#reply.scrollTo(0, 0);
    if (!findThing(this.#view, this.#thing.id)) fill(this.#notice); // the answer says what became of it
  }
}
