// The author's page: the game in a frame, and the panel beside it. The server sends all that it shows at each change.

import { button, fill, h } from "../dom.js";
import { Puzzles, Rooms } from "./charts.js";
import { Facts } from "./facts.js";
import { GameFrame } from "./frame.js";
import { Moves, TestEntry } from "./moves.js";
import { counted, redraw } from "./parts.js";
import { Proof, proofMark } from "./proof.js";
import { Spots } from "./spots.js";
import { Tabs } from "./tabs.js";

const RETRY_MS = 1000;

class Panel {
  #socket = null;
  #state = null;
  #heading = h("h1", {}, "eventgame dev");
  #note = h("div.note", { role: "status" });
  #problems = h("div.problems", { role: "alert" });
  #back = button("", "Step back", () => this.#send({ type: "step_back" }));
  #restart = button("", "Restart", () => this.#startAgain());
  #undo = button("", "Undo jump", () => this.#undoJump(), { hidden: true });
  #frame = new GameFrame(() => this.#startAgain());
  #empty = h("p.empty", { hidden: true }, "The game will start as soon as the file has no errors.");
  #parts;
  #tabs;

  constructor() {
    const [send, widen] = [(request) => this.#send(request), (isWide) => this.#widen(isWide)];
    this.#parts = {
      Proof: new Proof(send),
      Rooms: new Rooms(send, widen),
      Puzzles: new Puzzles(send, widen),
      State: new Facts(send),
      Spots: new Spots(send),
      Moves: new Moves(send),
      Test: new TestEntry(send),
    };
    this.#tabs = new Tabs(this.#parts, (name) => this.#tabChosen(name));
    const header = h("header", {}, this.#heading, h("div.row", {}, this.#undo, this.#back, this.#restart));
    const game = h("div.game-pane", {}, this.#frame.element, this.#parts.Spots.stage, this.#empty);
    const panel = h(
      "section.panel",
      { "aria-label": "The author's panel" },
      header,
      this.#problems,
      this.#note,
      this.#tabs.element,
    );
    this.element = h("main.bench", {}, game, panel);
    this.#tabs.choose(location.hash.slice(1));
    this.#connect();
  }

  #connect() {
    this.#socket = new WebSocket(`ws://${location.host}/dev/ws`);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => {
      this.#drawNote({ remarks: ["eventgame dev has stopped. This page will go on when it is started again."] });
      this.#tabs.element.inert = this.#back.disabled = this.#restart.disabled = this.#undo.hidden = true;
      setTimeout(() => this.#connect(), RETRY_MS);
    };
  }

  #send(request) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  #startAgain() {
    this.#send({ type: "restart", new_secrets: false });
  }

  #undoJump() {
    this.#send({ type: "undo_jump" });
    this.#restart.focus(); // since this button is about to go
  }

  #receive(message) {
    if (message.type === "test") return this.#parts.Test.answer(message);
    if (message.type === "place") return this.#parts.Spots.answer(message);
    const { file, seat, edition, problems, moves = [] } = message;
    if (seat) this.#frame.show(seat, edition !== this.#state?.edition);
    this.#state = message;
    document.title = `${problems.length ? `(${counted(problems.length, "error")}) ` : ""}${file} · eventgame dev`;
    fill(this.#heading, file);
    this.#drawProblems(problems, Boolean(seat));
    this.#drawNote(message.note, edition);
    this.#tabs.element.inert = this.#back.disabled = false;
    this.#tabs.element.hidden = this.#frame.element.hidden = this.#restart.disabled = !seat;
    this.#empty.hidden = Boolean(seat);
    this.#back.setAttribute(
      "aria-disabled",
      moves.every((move) => move.is_left_out),
    );
    this.#undo.hidden = !message.can_undo_jump;
    if (seat) this.#tabs.mark("Proof", proofMark(message));
    this.#drawPart();
  }

  #tabChosen(name) {
    history.replaceState(null, "", `#${name}`);
    this.#widen(false);
  }

  #widen(isWide) {
    this.element.classList.toggle("wide", isWide);
    for (const each of this.element.querySelectorAll(".widen")) each.setAttribute("aria-pressed", isWide);
    this.#drawPart();
  }

  /** Only the part in sight is drawn. */
  #drawPart() {
    const [part, spots] = [this.#parts[this.#tabs.chosen], this.#parts.Spots];
    if (this.#state?.seat) part.draw(this.#state);
    this.#frame.element.inert = part === spots && spots.hasPicture && Boolean(this.#state.seat);
    spots.stage.hidden = !this.#frame.element.inert;
  }

  #drawNote(note, edition) {
    redraw(this.#note, [note, edition], () => [
      note.text && h("p", {}, note.text),
      note.remarks.map((remark) => h("p.remark", {}, remark)),
    ]);
  }

  #drawProblems(problems, isPlaying) {
    const item = ({ file, line, message, text }) => {
      const name = file.endsWith(this.#state.file) ? this.#state.file : file;
      return h(
        "li",
        {},
        h("p", {}, h("strong", {}, line ? `${name}:${line}` : name), " ", message),
        text && h("pre.code", {}, text),
      );
    };
    const title = [counted(problems.length, "error"), isPlaying && ". The last good edition is still playing."];
    const list = () =>
      h("div", { tabindex: 0, role: "group", "aria-label": "Errors" }, h("ul", {}, problems.map(item)));
    redraw(this.#problems, [problems, isPlaying], () => problems.length > 0 && [h("h2", {}, title), list()]);
  }
}

document.body.append(new Panel().element);
