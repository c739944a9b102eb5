// The play so far: as moves to go back to, and as a test.

import { button, fill, h } from "../dom.js";
import { Snippet, redraw } from "./parts.js";

export class Moves {
  element = h("div.moves");
  #send;

  constructor(send) {
    this.#send = send;
  }

  draw({ moves }) {
    const item = ({ label, is_left_out: isLeftOut }, index) => {
      const content = [
        h("span.number", {}, index + 1),
        " ",
        h("span", {}, label),
        isLeftOut && h("small", {}, " left out"),
      ];
      return h(
        "li",
        {},
        button("", content, () => this.#send({ type: "go_back_to", moves: index + 1 }), { "data-key": index }),
      );
    };
    redraw(this.element, moves, () => [
      h("p.muted", {}, moves.length ? "The newest is first. Press one to go back to just after it." : "No moves yet."),
      moves.length > 0 && h("ol", { reversed: true }, moves.map(item).reverse()),
    ]);
  }
}

export class TestEntry {
  #snippet = new Snippet("test");
  #trouble = h("p.out-of-date");
  #asked = null; // the game that the entry was last asked for
  #send;

  constructor(send) {
    this.#send = send;
    const help = "The play so far, to paste at the end of the story. Trim “expect” to what the test is about.";
    this.element = h("div", {}, h("p.muted", {}, help), this.#trouble, this.#snippet.element);
  }

  draw({ seat, moves }) {
    const game = `${seat.match} ${moves.length}`;
    if (game === this.#asked) return;
    this.#asked = game;
    this.#snippet.text = "";
    this.#send({ type: "test" });
  }

  answer({ toml, trouble }) {
    this.#snippet.text = toml;
    fill(this.#trouble, trouble);
  }
}
