// A mystery: the plan and its tools, the testimony, hints and the reveal. It draws marks, and judges none.

import { button, fill, h, icon, keepingFocus } from "../dom.js";
import { Cast } from "./cast.js";
import { KEYS, furnitureKey, showAccusation, showRules } from "./dialogs.js";
import { Plan } from "./plan.js";
import { Testimony } from "./testimony.js";
import { TOOLS } from "./tools.js";

const LAST_STAGE = 3;
const NEWS_MS = 3500;
const NO_MARKS = { placed: {}, pencilled: {}, ruled_out: {}, left: {}, crossed: [], empty: [], conflicts: [] };

export { blurb, optionsToPlayAgain, startForm } from "./card.js";

export default function mysteryPage(table) {
  return new MysteryPage(table);
}

class MysteryPage {
  element = h("main.mystery", { onkeydown: (event) => this.#undoKey(event) });
  #table;
  #view = null;
  #cast;
  #plan;
  #testimony;
  #tool = TOOLS.place;
  #chosen; // the person in hand
  #isLit = true; // whether their sentence is lit on the plan
  #dismissedHint = null;
  #accusation = null;
  #status = h("p.status", { role: "status" });
  #newsTimer = null;
  #card = h("section.note-card", { "aria-live": "polite", tabindex: -1 });
  #cardKey = null;
  #file = h("div.file");
  #undo = button(".undo", [icon("undo"), "Undo"], () => this.#view.can_undo && this.#table.send({ type: "undo" }));

  constructor(table) {
    this.#table = table;
  }

  progress({ ending, marks, people }) {
    return ending ? "solved" : `${Object.keys(marks.placed).length} of ${people.length} placed`;
  }

  draw(view, message) {
    const isFirst = this.#view === null;
    this.#view = view;
    if (isFirst) this.#build(view);
    if (message.type === "events") this.#hear(message);
    this.element.classList.toggle("solved", view.ending !== null);
    this.#undo.ariaDisabled = !view.can_undo;
    this.#redraw();
  }

  #build(view) {
    const { isPlayer, send } = this.#table;
    this.element.style.setProperty("--size", view.board.size);
    this.#cast = new Cast(view.people);
    this.#chosen = view.people[0].id;
    this.#isLit = !view.ending && !view.hint;
    this.#plan = new Plan(view.board, this.#cast, {
      canPaint: () => this.#canMark() && this.#tool !== TOOLS.place,
      mark: (squares) => this.#mark(this.#tool, squares),
      key: (event, square) => this.#planKey(event, square),
    });
    const judge = isPlayer ? (person, verdict) => send({ type: "judge", person, verdict }) : null;
    this.#testimony = new Testimony(this.#cast, (person) => this.#choose(person), judge);
    const honesty = view.accomplice ? h("strong", {}, "One suspect is lying.") : "Everybody tells the truth.";
    fill(
      this.#file,
      this.#card,
      h("p.brief", {}, "Place one person in each row and column. ", honesty),
      this.#testimony.element,
      furnitureKey(view.board),
      this.#log(),
      isPlayer && button(".quiet.clear", [icon("bin"), "Clear every mark"], () => send({ type: "clear" })),
    );
    const keys = h("p", { id: "plan-keys", hidden: true }, KEYS);
    const desk = h(
      "div.desk",
      {},
      this.#plan.element,
      keys,
      isPlayer && this.#tools(),
      this.#testimony.lineup,
      this.#status,
    );
    fill(this.element, desk, this.#file, this.#actions());
    this.#advise();
  }

  #tools() {
    const choices = Object.values(TOOLS).map((tool) => {
      const onchange = () => {
        this.#tool = tool;
        this.element.classList.toggle("painting", tool !== TOOLS.place);
        this.#advise(true);
      };
      const input = h("input", { type: "radio", name: "tool", checked: tool === this.#tool, onchange });
      return h("label", {}, input, h("span", {}, icon(tool.icon), tool.label));
    });
    return h("div.tools", {}, h("div.segments", { role: "radiogroup", "aria-label": "Tool" }, choices), this.#undo);
  }

  #actions() {
    const { isPlayer, send } = this.#table;
    const accuse = () => (this.#accusation = showAccusation(this.#view, this.#cast, send));
    return h(
      "div.actions",
      {},
      button("", [icon("book"), "Rules"], () => showRules(this.#view)),
      isPlayer && button(".move", [icon("hint"), "Hint"], () => send({ type: "hint" })),
      isPlayer && button(".move.primary", "Accuse", accuse),
    );
  }

  #log() {
    const { transcript, commandLine } = this.#table;
    // While the transcript is open it speaks for itself, and the status line would say everything twice.
    const ontoggle = (event) => (this.#status.ariaLive = event.target.open ? "off" : "polite");
    return h(
      "details.log",
      { ontoggle },
      h("summary", {}, "Transcript and typed commands"),
      transcript.element,
      commandLine,
    );
  }

  #canMark() {
    return this.#table.isPlayer && !this.#view.ending;
  }

  #tell(content, isNews) {
    fill(this.#status, content);
    this.#status.classList.toggle("news", isNews);
    clearTimeout(this.#newsTimer);
    this.#newsTimer = setTimeout(() => this.#status.classList.remove("news"), NEWS_MS);
  }

  #advise(isNews = false) {
    const advice = this.#tool.advice(this.#cast.get(this.#chosen).name);
    this.#tell(this.#canMark() ? advice : "Choose a sentence to light up what it names.", isNews);
  }

  #choose(person) {
    this.#isLit = person !== this.#chosen || !this.#isLit;
    this.#chosen = person;
    this.#advise();
    this.#redraw();
  }

  #mark(tool, squares) {
    if (this.#canMark()) this.#table.send(tool.command(this.#view.marks, this.#chosen, squares));
  }

  /** Returns whether the key meant anything. */
  #planKey(event, square) {
    const key = event.key.toUpperCase();
    const person = this.#cast.people.find(({ letter }) => letter === key);
    const plainTool = { X: TOOLS.cross, DELETE: TOOLS.erase, BACKSPACE: TOOLS.erase }[key];
    if (!person && !plainTool) return false;
    if (person && person.id !== this.#chosen) this.#choose(person.id);
    this.#mark(plainTool ?? (event.shiftKey ? TOOLS.pencil : TOOLS.place), [square]);
    return true;
  }

  #undoKey(event) {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    if (!isUndo || event.target.closest(".command-line") || !this.#canMark()) return;
    event.preventDefault();
    this.#undo.click();
  }

  #hear(message) {
    const has = (type) => message.events.some((event) => event.type === type);
    const isOwn = message.player === this.#table.player;
    if (has("ended") || has("hint_given")) {
      this.#isLit &&= !has("ended") && !isOwn;
      this.#dismissedHint = null;
      if (has("ended")) this.#accusation?.close();
      if (has("ended") || (isOwn && !message.typed)) this.#file.scrollTo(0, 0);
      this.#advise();
    } else if (message.text && !has("explained") && !has("looked")) {
      const author = !isOwn && message.name && [h("bdi", {}, message.name), ": "];
      // The first sentence only repeats a move that the player can see; a second is a warning.
      const isNews = !isOwn || has("refused") || message.text.includes(". ");
      this.#tell(h(has("refused") ? "span.trouble" : "span", {}, author, message.text), isNews);
    }
  }

  #hint() {
    const { hint } = this.#view;
    return hint && hint.text !== this.#dismissedHint ? hint : null;
  }

  /** What to light: the chosen sentence, the hint, and at the end the scene of the crime. */
  #light() {
    const { testimony, facts, ending, board } = this.#view;
    const hint = this.#hint();
    const sentences = this.#isLit ? [...testimony, ...facts].filter(({ person }) => person === this.#chosen) : [];
    const all = (field) => sentences.flatMap((sentence) => sentence[field]);
    if (ending && !this.#isLit) {
      const { squares } = board.rooms.find((room) => room.id === ending.room);
      return {
        claims: [{ squares }],
        people: [ending.murderer],
        rooms: [ending.room],
        objects: [],
        hinted: [],
        cited: [],
      };
    }
    return {
      claims: all("claims"),
      people: [...all("people"), ...(hint?.people ?? [])],
      rooms: all("rooms"),
      objects: all("objects"),
      hinted: hint?.squares ?? [],
      cited: hint ? [...hint.sentences, ...hint.facts, ...hint.people] : [],
    };
  }

  #redraw() {
    const view = this.#view;
    const light = this.#light();
    const chosen = view.ending && !this.#isLit ? null : this.#chosen;
    this.#plan.draw(view.ending ? { ...NO_MARKS, placed: view.ending.placement } : view.marks, light, chosen);
    this.#testimony.draw(view, chosen, light);
    this.#drawCard(view.ending, this.#hint());
  }

  #drawCard(ending, hint) {
    const key = (ending ?? hint)?.text ?? null;
    if (key === this.#cardKey) return; // it is a live region: drawing it again would have it read out again
    this.#cardKey = key;
    const content = ending ? this.#reveal(ending) : hint && this.#hintCard(hint);
    keepingFocus(this.#card, () => fill(this.#card, content), this.element.querySelector(".cell[tabindex='0']"));
    if (ending) this.#card.focus({ preventScroll: true });
  }

  #hintCard(hint) {
    const { isPlayer, send } = this.#table;
    const dismiss = () => {
      this.#dismissedHint = hint.text;
      this.#redraw();
    };
    const [label, type] = hint.stage < LAST_STAGE ? ["Tell me more", "hint"] : ["Do it for me", "apply"];
    return [
      h("h2.label", {}, `Hint ${hint.stage} of ${LAST_STAGE}`),
      h("p", {}, hint.text),
      h(
        "div.row",
        {},
        isPlayer && button("", label, () => send({ type }), { "data-key": "next" }),
        button(".quiet", "Hide", dismiss, { "data-key": "hide" }),
      ),
    ];
  }

  #reveal(ending) {
    const { isPlayer, playAgain } = this.#table;
    return [
      h("h2", {}, this.#cast.token(ending.murderer), "Case closed"),
      h("p", {}, ending.text),
      h(
        "div.row",
        {},
        isPlayer && button(".primary", "Play again", playAgain),
        h("a.button", { href: "#" }, "Other games"),
      ),
    ];
  }
}
