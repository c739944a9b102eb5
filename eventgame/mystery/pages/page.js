// A mystery: the plan and its tools, the testimony, hints and the reveal. It draws marks, and judges none.

import { button, fill, h, icon, keepingFocus } from "../dom.js";
import { Accusation } from "./accusation.js";
import { Cast } from "./cast.js";
import { KEYS, askToClear, furnitureKey, showRules } from "./dialogs.js";
import { CaseFile } from "./file.js";
import { TeamMarks } from "./marks.js";
import { Plan } from "./plan.js";
import { Testimony } from "./testimony.js";
import { TOOLS, unmark } from "./tools.js";

const LAST_STAGE = 3;
const NEWS_MS = 3500;
const NO_MARKS = { pencilled: {}, ruled_out: {}, left: {}, crossed: [], empty: [], conflicts: [], pending: [] };

export { blurb, optionsToPlayAgain, startForm } from "./card.js";

export default function mysteryPage(table) {
  return new MysteryPage(table);
}

class MysteryPage {
  element = h("main.mystery", { onkeydown: (event) => this.#undoKey(event) });
  #table;
  #view = null;
  #cast;
  #marks;
  #plan;
  #testimony;
  #tool = TOOLS.place;
  #chosen; // the person in hand
  #isLit = true; // whether their sentence is lit on the plan
  #dismissedHint = null;
  #firstStage = 1; // of those that the hint's card shows
  #accusation;
  #asked = []; // the types of the unanswered commands whose effect only the server knows
  #status = h("p.status", { role: "status" });
  #newsTimer = null;
  #card = h("section.note-card", { "aria-live": "polite", tabindex: -1 });
  #cardKey = null;
  #file = new CaseFile();
  #undo = button(".undo", [icon("undo"), "Undo"], () => this.#canUndo() && this.#ask({ type: "undo", own: true }));
  #redo = button(".undo.redo", [icon("undo"), "Redo"], () => this.#canRedo() && this.#ask({ type: "redo" }));
  #hintButton = button(".move", [icon("hint"), "Hint"], () => this.#askOnce("hint"));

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
    const isOwn = message.type === "events" && message.player === this.#table.player;
    this.#marks.update(view.marks, isOwn);
    if (message.type === "events") this.#hear(message, isOwn);
    this.#redraw();
    const has = (type) => message.events.some((event) => event.type === type);
    if (isOwn && (has("ended") || (has("hint_given") && !message.typed))) this.#file.toTop();
    if (isOwn && has("ended")) this.#showSolution();
  }

  #build(view) {
    const { isPlayer, send } = this.#table;
    this.element.style.setProperty("--size", view.board.size);
    this.#cast = new Cast(view.people);
    this.#marks = new TeamMarks(view.board);
    this.#accusation = new Accusation(this.#cast, send, () => this.#redraw());
    this.#chosen = view.people[0].id;
    this.#isLit = !view.ending && !view.hint;
    this.#firstStage = view.hint?.stage ?? 1;
    this.#plan = new Plan(view.board, this.#cast, {
      canPaint: () => this.#canMark() && this.#tool !== TOOLS.place,
      mark: (squares) => this.#mark(this.#tool, squares),
      key: (event, square) => this.#planKey(event, square),
    });
    const judge = isPlayer ? (person, verdict) => this.#judge(person, verdict) : null;
    this.#testimony = new Testimony(this.#cast, (person) => this.#choose(person), judge);
    const honesty = view.accomplice ? h("strong", {}, "One suspect is lying.") : "Everybody tells the truth.";
    const clear = () => askToClear(() => this.#send({ type: "clear" }));
    fill(
      this.#file.element,
      this.#card,
      h("p.brief", {}, "Place one person in each row and column. ", honesty),
      this.#testimony.element,
      furnitureKey(view.board),
      this.#log(),
      isPlayer && button(".quiet.clear", [icon("bin"), "Clear every mark"], clear),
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
    fill(this.element, desk, this.#file.element, this.#actions());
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
    const segments = h("div.segments", { role: "radiogroup", "aria-label": "Tool" }, choices);
    return h("div.tools", {}, segments, this.#undo, this.#redo);
  }

  #actions() {
    const { isPlayer } = this.#table;
    return h(
      "div.actions",
      {},
      button("", [icon("book"), "Rules"], () => showRules(this.#view)),
      isPlayer && this.#hintButton,
      isPlayer && button(".move.primary", "Accuse", () => this.#accusation.open()),
      button(".solution", "Solution", () => this.#showSolution()),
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
    if (!this.#canMark()) return;
    const seen = this.#marks.seen((mark) => squares.includes(mark.square));
    const command = tool.command(seen, this.#chosen, squares);
    if (command) this.#send(command, `${command.type === "unmark" ? "Erase" : tool.label} ${squares.join(" ")}`);
  }

  #judge(person, verdict) {
    const seen = this.#marks.seen((mark) => mark.person === person && mark.sort === verdict);
    this.#send(unmark(seen) ?? { type: "judge", person, verdict }, `${this.#cast.name(person)}: ${verdict}`);
  }

  /** Send a change to the marks, and draw it as pending until it is answered. `label` names it meanwhile. */
  async #send(command, label) {
    const answering = this.#marks.pending(command, this.#table.send(command, { label }));
    this.#redraw();
    const answer = await answering;
    this.#redraw();
    // A tap always asks for a change to what the player saw, so only a teammate can have left it nothing to do.
    const wasBeaten = answer?.events?.[0]?.reason === "no_change" && command.type !== "clear";
    if (wasBeaten) this.#tell("A teammate had just done the same.", true);
    if (answer?.type === "error") this.#tell(h("span.trouble", {}, answer.message), true);
  }

  /** Send a command whose effect cannot be drawn in advance. Its button shows the waiting. */
  async #ask(command) {
    this.#asked.push(command.type);
    this.#redraw();
    await this.#table.send(command);
    this.#asked.splice(this.#asked.indexOf(command.type), 1);
    this.#redraw();
  }

  /** Impatient taps must not give away the later stages of a hint. */
  #askOnce(type) {
    if (!this.#asked.includes(type)) this.#ask({ type });
  }

  #canUndo() {
    return this.#view.undo_for.includes(this.#table.player) || this.#marks.isWaiting || this.#asked.includes("redo");
  }

  #canRedo() {
    return this.#view.redo_for.includes(this.#table.player) || this.#asked.includes("undo");
  }

  #showSolution() {
    this.#accusation.close();
    this.#file.toTop();
    this.#card.focus({ preventScroll: true });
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
    const target = { z: event.shiftKey ? this.#redo : this.#undo, y: this.#redo }[event.key.toLowerCase()];
    if (!target || !(event.ctrlKey || event.metaKey) || event.target.closest("form") || !this.#canMark()) return;
    event.preventDefault();
    target.click();
  }

  #hear(message, isOwn) {
    const has = (type) => message.events.some((event) => event.type === type);
    const author = !isOwn && message.name && [h("bdi", {}, message.name), ": "];
    if (has("ended") || has("hint_given")) {
      this.#isLit &&= !has("ended") && !isOwn;
      this.#dismissedHint = null;
      // A teammate's next stage goes below the one that this player may still be reading.
      const stage = this.#view.hint?.stage ?? 1;
      if (isOwn || stage <= this.#firstStage) this.#firstStage = stage;
      if (isOwn) this.#advise();
      else this.#tell([author, has("ended") ? "The case is solved." : "A hint is above the testimony."], true);
    } else if (message.text && !has("explained") && !has("looked")) {
      // The first sentence only repeats a move that the player can see; a second is a warning.
      const isNews = !isOwn || has("refused") || has("undone") || message.action === "redo" || /\. /.test(message.text);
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
    const marks = this.#marks.toDraw();
    this.#file.keepingPlace(() => {
      this.element.classList.toggle("solved", view.ending !== null);
      this.#plan.draw(view.ending ? { ...NO_MARKS, placed: view.ending.placement } : marks, light, chosen);
      this.#testimony.draw({ ...view, marks, accused: this.#accusation.waitingFor }, chosen, light);
      this.#drawCard(view.ending, this.#hint());
    });
    this.#accusation.draw(view);
    this.#drawButtons();
  }

  #drawButtons() {
    this.#undo.ariaDisabled = !this.#canUndo();
    this.#redo.ariaDisabled = !this.#canRedo();
    const showWaiting = (control, ...types) =>
      control?.classList.toggle(
        "pending",
        types.some((type) => this.#asked.includes(type)),
      );
    showWaiting(this.#undo, "undo");
    showWaiting(this.#redo, "redo");
    showWaiting(this.#hintButton, "hint");
    showWaiting(this.#card.querySelector("[data-key=next]"), "hint", "apply");
  }

  #drawCard(ending, hint) {
    const key = (ending ?? hint)?.text ?? null;
    if (key === this.#cardKey) return; // it is a live region: drawing it again would have it read out again
    this.#cardKey = key;
    const content = ending ? this.#reveal(ending) : hint && this.#hintCard(hint);
    keepingFocus(this.#card, () => fill(this.#card, content), this.element.querySelector(".cell[tabindex='0']"));
  }

  #hintCard(hint) {
    const { isPlayer } = this.#table;
    const dismiss = () => {
      this.#dismissedHint = hint.text;
      this.#redraw();
    };
    const [label, type] = hint.stage < LAST_STAGE ? ["Tell me more", "hint"] : ["Do it for me", "apply"];
    return [
      h("h2.label", {}, `Hint ${hint.stage} of ${LAST_STAGE}`),
      hint.stages.slice(Math.min(this.#firstStage, hint.stage) - 1).map((text) => h("p", {}, text)),
      h(
        "div.row",
        {},
        isPlayer && button("", label, () => this.#askOnce(type), { "data-key": "next" }),
        button(".quiet", "Hide", dismiss, { "data-key": "hide" }),
      ),
    ];
  }

  #reveal(ending) {
    const { canPlayAgain, playAgain } = this.#table;
    return [
      h("h2", {}, this.#cast.token(ending.murderer), "Case closed"),
      h("p", {}, ending.text),
      h(
        "div.row",
        {},
        canPlayAgain && button(".primary", "Play again", playAgain),
        h("a.button", { href: "#" }, "Other games"),
      ),
    ];
  }
}
