// Asking for a hint. When several puzzles are open, the server first asks which one is meant.

import { button, fill, h } from "../dom.js";
import { say } from "../labels.js";
import { openSheet, sheetBody, whileWaiting } from "./parts.js";
import { eventsOf } from "./things.js";

export class Hints {
  #table;
  #narration;
  #told = h("div.prose", { role: "status" }, h("p.slow", {}, say("story-waiting")));
  #choices = h("div.hint-choices");
  #body = sheetBody(this.#told, this.#choices);
  #isWaiting = false;

  constructor(table, narration) {
    this.#table = table;
    this.#narration = narration;
    openSheet(".hints", say("hints-title"), {}, this.#body);
    this.#ask();
  }

  async #ask(topic) {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const answer = await whileWaiting(this.#table.send({ type: "hint", topic }), () =>
      fill(this.#told, h("p.muted", {}, say("story-waiting"))),
    );
    this.#isWaiting = false;
    const [{ topics, stage, stages } = {}] = eventsOf(answer);
    if (topics) {
      fill(this.#told, h("p", {}, say("hints-question")));
      fill(
        this.#choices,
        topics.map(({ id, name }) => button("", name, () => this.#ask(id))),
      );
    } else {
      fill(this.#told, answer && this.#narration.elements(answer));
      fill(
        this.#choices,
        stage < stages && button("", say("hints-next"), () => this.#ask(topic)),
        topic !== undefined && button(".quiet", say("hints-other-topic"), () => this.#ask()),
      );
    }
    // Not a button, so that a second press of Enter gives no more away than was asked for.
    this.#body.focus();
  }
}
