// A mystery: the plan and its tools, the testimony, hints and the reveal. It draws marks, and judges none.

import { button, fill, h, icon, series } from "../dom.js";
import { Accusation } from "./accusation.js";
import { Actions } from "./actions.js";
import { Cast } from "./cast.js";
import { KEYS, askToClear, furnitureKey, showRules } from "./dialogs.js";
import { CaseFile } from "./file.js";
import { cueFor, pointers } from "./guide.js";
import { showHowToPlay } from "./how-to-play.js";
import { lights, shownConclusion } from "./lights.js";
import { TeamMarks } from "./marks.js";
import { LAST_STAGE, NoteCard } from "./note-card.js";
import { Plan } from "./plan.js";
import { Status, spelt } from "./status.js";
import { Testimony } from "./testimony.js";
import { Toolbar } from "./toolbar.js";
import { TOOLS, unmark } from "./tools.js";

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
  #card;
  #actions;
  #accusation;
  #chosen; // the person in hand
  #reading = null; // whose sentence is lit on the plan, or the number of a clue about the whole board
  #isHintHidden = false;
  #isHintMine = false; // whether this player has asked for the hint, so that the plan may make room for it
  #asked = []; // the types of the unanswered commands whose effect only the server knows
  #status = new Status();
  #file = new CaseFile();
  #undo = button(".undo", [icon("undo"), "Undo"], () => this.#canUndo() && this.#ask({ type: "undo", own: true }));
  #redo = button(".undo.redo", [icon("undo"), "Redo"], () => this.#canRedo() && this.#ask({ type: "redo" }));
  #toolbar = new Toolbar(() => this.#changeTool(), this.#undo, this.#redo);
  #hintButton = button(".move", [icon("hint"), "Hint"], () => this.#askOnce("hint"));
  #accuseButton = button(".move.primary", "Accuse", () => this.#accusation.open());

  constructor(table) {
    this.#table = table;
    const buttons = [
      button("", [icon("book"), "Rules"], () => showRules(this.#view, () => this.#showHowToPlay())),
      ...(table.isPlayer ? [this.#hintButton, this.#accuseButton] : []),
      button(".solution", "Solution", () => this.#showSolution()),
    ];
    const onMove = (isInBar) => this.element.classList.toggle("compact", isInBar);
    this.#actions = new Actions(buttons, { canUseBar: table.canPlayAgain, signal: table.signal, onMove });
    this.barButtons = [this.#actions.inBar];
  }

  progress({ ending, marks, people }) {
    return ending ? "solved" : `${Object.keys(marks.placed).length} of ${people.length} placed`;
  }

  draw(view, message) {
    const isFirst = this.#view === null;
    const applied = message.action === "apply" && this.#view?.hint;
    this.#view = view;
    if (isFirst) this.#build(view);
    const isOwn = message.type === "events" && message.player === this.#table.player;
    const has = (type) => message.type === "events" && message.events.some((event) => event.type === type);
    this.#marks.update(view.marks, isOwn);
    if (has("hint_given")) this.#isHintHidden = false;
    if (!view.hint) this.#isHintMine = false;
    else if (isFirst || (isOwn && has("hint_given"))) this.#takeUpHint(view.hint);
    if (has("ended")) this.#reading = null;
    if (isFirst) this.#advise();
    if (message.type === "events") this.#hear(message, has, isOwn);
    this.#redraw();
    if (isOwn && has("ended")) this.#showSolution();
    else if (this.#isHintMine && (isFirst || (isOwn && has("hint_given") && !message.typed))) this.#showHint();
    else if (this.#cue() && (isFirst || (isOwn && !message.typed))) this.#showCue();
    else if (isOwn && applied && has("marked") && !message.typed) this.#showApplied(message.events[0]);
  }

  #build(view) {
    const { isPlayer, send } = this.#table;
    this.element.style.setProperty("--size", view.board.size);
    this.#cast = new Cast(view.people);
    this.#marks = new TeamMarks(view);
    this.#accusation = new Accusation(this.#cast, send, () => this.#redraw());
    this.#chosen = view.people[0].id;
    this.#reading = view.ending ? null : this.#chosen;
    this.#plan = new Plan(view.board, this.#cast, {
      canPaint: () => this.#canMark() && this.#toolbar.tool !== TOOLS.place,
      mark: (squares) => this.#mark(this.#toolbar.tool, squares),
      key: (event, square) => this.#planKey(event, square),
    });
    this.#card = new NoteCard(this.#table, this.#cast, {
      ask: (type) => this.#pressHintButton(type),
      choose: (person) => this.#choose(person, { reads: false }),
      dismiss: () => this.#hideHint(),
    });
    const judge = isPlayer ? (person, verdict) => this.#judge(person, verdict) : null;
    this.#testimony = new Testimony(this.#cast, (choice) => this.#choose(choice), judge);
    const honesty = view.accomplice ? h("strong", {}, "One suspect is lying.") : "Everybody tells the truth.";
    const task = `${isPlayer ? "Tap a person, then their square: one" : "One person was"} in each row and column.`;
    const clear = () => askToClear(() => this.#send({ type: "clear" }));
    fill(
      this.#file.element,
      this.#card.element,
      h(
        "div.brief",
        {},
        h("p", {}, `${task} `, honesty),
        isPlayer && button("", "How to play", () => this.#showHowToPlay()),
      ),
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
      isPlayer && this.#toolbar.element,
      this.#testimony.lineup,
      this.#status.element,
    );
    fill(this.element, desk, this.#file.element, this.#actions.below);
  }

  #log() {
    const { transcript, commandLine } = this.#table;
    // While the transcript is open it speaks for itself, and the status line would say everything twice.
    const ontoggle = (event) => (this.#status.element.ariaLive = event.target.open ? "off" : "polite");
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

  #advise(isNews = false) {
    const advice = this.#toolbar.tool.advice(series(this.#namesInHand()));
    this.#status.tell(this.#canMark() ? advice : "Choose a sentence to light up what it names.", { isNews });
  }

  #changeTool() {
    this.element.classList.toggle("painting", this.#toolbar.tool !== TOOLS.place);
    this.#advise(!this.#cue()); // the guide says it itself
    this.#redraw();
    if (this.#cue()) this.#showCue();
  }

  /** `choice` is a person, or the number of a clue about the whole board. Chosen again, its light goes out. */
  #choose(choice, { reads = true } = {}) {
    this.#reading = reads && choice !== this.#reading ? choice : null;
    if (typeof choice === "string") this.#chosen = choice;
    this.#marks.settle();
    this.#advise();
    this.#redraw();
    if (this.#cue()?.person === choice) this.#showCue();
  }

  /** Who is in hand. Where a hint keeps some lines for two or three people, the tool Only takes them all. */
  #hand() {
    const { exclusive, people = [] } = shownConclusion(this.#hint(), this.#chosen) ?? {};
    const owners = exclusive && people.includes(this.#chosen) ? people : [this.#chosen];
    return { person: this.#chosen, owners, people: this.#cast.people.map(({ id }) => id) };
  }

  #namesInHand() {
    const { person, owners } = this.#hand();
    return (this.#toolbar.tool === TOOLS.only ? owners : [person]).map((id) => this.#cast.get(id).name);
  }

  /** A tool passes over anybody whom its mark would take off the plan, and says so. */
  async #mark(tool, stroke) {
    if (!this.#canMark()) return;
    const hand = this.#hand();
    const placed = Object.entries(this.#marks.toDraw().placed);
    const staying = placed.filter(([id, square]) => stroke.includes(square) && tool.lifts?.(id, hand));
    const squares = stroke.filter((square) => !staying.some(([, taken]) => taken === square));
    const seen = this.#marks.seen((mark) => squares.includes(mark.square));
    const command = squares.length > 0 && tool.command(seen, hand, squares);
    if (command) await this.#send(command, `${command.type === "unmark" ? "Erase" : tool.label} ${squares.join(" ")}`);
    if (staying.length === 0 || command?.type === "unmark") return;
    const names = series(staying.map(([id]) => this.#cast.get(id).name));
    this.#status.tell(`That leaves ${names} in place. To take somebody off the plan, use Erase.`);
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
    if (wasBeaten) this.#status.tell("A teammate had just done the same.");
    if (answer?.type === "error") this.#status.tell(h("span.trouble", {}, answer.message));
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
    this.#card.element.focus({ preventScroll: true });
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

  #hear(message, has, isOwn) {
    const author = !isOwn && message.name && [h("bdi", {}, message.name), ": "];
    if (has("ended") || has("hint_given")) {
      const news = has("ended") ? "The case is solved." : "A hint is above the testimony.";
      if (isOwn) this.#advise();
      else this.#status.tell([author, news], { isOwn });
    } else if (message.text && !has("explained") && !has("looked")) {
      // In the first case a second line tells a player who types what to do next. Here the card does that.
      const text = this.#view.lesson ? message.text.split("\n")[0] : message.text;
      // The first sentence only repeats a move that the player can see; a second is a warning.
      const isUnseen = has("refused") || has("undone") || ["redo", "apply"].includes(message.action);
      const isNews = !isOwn || isUnseen || (/\. /.test(text) && !this.#view.lesson);
      this.#status.tell(h(has("refused") ? "span.trouble" : "span", {}, author, spelt(text)), { isNews, isOwn });
    }
  }

  #hint() {
    return this.#isHintHidden ? null : this.#view.hint;
  }

  /** What the first case's guide asks for, unless a hint has its place. */
  #cue() {
    const move = !this.#hint() && this.#view.lesson?.move;
    return move ? cueFor(move.command) : null;
  }

  /** The hint's subject comes to hand. Their sentence is lit only while the hint lights nothing of its own. */
  #takeUpHint({ subject, stage, squares, sentences, facts }) {
    this.#isHintMine = true;
    this.#chosen = subject ?? this.#chosen;
    const isRead = stage < LAST_STAGE && squares.length === 0 && [...sentences, ...facts].includes(subject);
    this.#reading = isRead ? subject : null;
  }

  /** A player who did not ask for a hint, and has it applied, must see what changes too. */
  #pressHintButton(type) {
    const [person = this.#chosen] = shownConclusion(this.#hint(), this.#chosen)?.people ?? [];
    if (type === "apply") [this.#chosen, this.#reading] = [person, null];
    this.#askOnce(type);
  }

  #hideHint() {
    this.#isHintHidden = true;
    this.#isHintMine = false;
    this.#redraw();
  }

  #showHint() {
    this.#file.toTop();
    this.#file.show(this.#card.newest);
  }

  #showCue() {
    const { person } = this.#cue();
    this.#file.toTop();
    if (person) this.#file.show(this.#testimony.row(person));
  }

  /** A verdict shows only beside its sentence. */
  #showApplied({ added = [], removed = [] }) {
    const verdict = [...added, ...removed].find((mark) => !mark.squares);
    this.#file.show(this.#testimony.row(verdict?.person ?? this.#chosen));
  }

  #showHowToPlay() {
    showHowToPlay(this.#view, this.#cast, this.#chosen);
  }

  #redraw() {
    const [view, hint, cue, reading] = [this.#view, this.#hint(), this.#cue(), this.#reading];
    const chosen = view.ending && reading === null ? null : this.#chosen;
    const hand = { chosen, tool: this.#toolbar.tool };
    const pointed = pointers(cue, hand);
    const light = lights(view, { reading, chosen, hint, cued: pointed.squares });
    const marks = this.#marks.toDraw();
    this.#file.keepingPlace(() => {
      const modes = { solved: view.ending !== null, hinting: this.#isHintMine, guided: cue !== null };
      for (const [mode, isOn] of Object.entries(modes)) this.element.classList.toggle(mode, isOn);
      this.#plan.draw(view.ending ? { ...NO_MARKS, fresh: [], placed: view.ending.placement } : marks, light, chosen);
      const testimony = { ...view, marks, accused: this.#accusation.waitingFor };
      this.#testimony.draw(testimony, { chosen, reading, cued: pointed.person }, light);
      this.#card.draw(view, hint, cue, hand, this.element.querySelector(".cell[tabindex='0']"));
    });
    // A hint shows which tool would do it by hand.
    const byHand = hint?.moves.map(({ command }) => cueFor(command)).find(({ person }) => !person || person === chosen);
    this.#toolbar.draw(this.#cast.token(this.#chosen), (byHand ?? pointed).tool);
    this.#accuseButton.classList.toggle("cued", Boolean(pointed.accusation));
    this.#actions.draw(view.ending !== null);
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
    showWaiting(this.#card.next, "hint", "apply");
  }
}
