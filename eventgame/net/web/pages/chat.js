// The team's chat: a button for the bar, and a dialog with what has been said. The transcript has the same lines.

import { button, fill, h, icon, openDialog } from "./dom.js";
import { say } from "./labels.js";
import { teammateDid } from "./transcript.js";

export class Chat {
  element = button(".quiet.square.chat-button", "", () => this.#open(), { hidden: true });
  #said = h("div");
  #waiting = h("div.muted");
  #lines = h("div.chat-lines", { "aria-live": "polite", tabindex: 0 }, this.#said, this.#waiting);
  #input = h("input", {
    "aria-label": say("chat-label"),
    placeholder: say("chat-label"),
    maxlength: 500,
    autofocus: true,
  });
  #unread = 0;
  #send;

  constructor(send) {
    this.#send = send;
    this.#drawButton();
  }

  /** `isNews` if the message is a teammate's, and this browser has not had it before. */
  hear({ name, events }, isNews) {
    const line = events.find(({ type }) => type === "chat");
    if (!line?.text) return;
    this.#said.append(h("p", {}, teammateDid(name, line.text)));
    this.#lines.scrollTop = this.#lines.scrollHeight;
    if (isNews && !this.#lines.isConnected) this.#unread++;
    this.#drawButton();
  }

  showWaiting(moves) {
    const line = ({ body }) => body.chat && h("p", {}, say("moves-waiting", { moves: body.chat }));
    fill(this.#waiting, moves.map(line));
  }

  #drawButton() {
    const count = this.#unread;
    this.element.setAttribute("aria-label", count ? say("chat-unread", { count }) : say("chat-title"));
    fill(this.element, icon("chat"), count > 0 && h("b.badge", {}, count));
  }

  #open() {
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) this.#send(this.#input.value.trim());
      this.#input.value = "";
      this.#lines.scrollTop = this.#lines.scrollHeight;
    };
    const send = h("button.square", { "aria-label": say("command-send") }, icon("arrow"));
    const form = h("form.chat-form", { onsubmit, autocomplete: "off" }, this.#input, send);
    openDialog(".chat.keeps-open", say("chat-title"), h("p.muted", {}, say("chat-note")), this.#lines, form);
    this.#lines.scrollTop = this.#lines.scrollHeight;
    this.#unread = 0;
    this.#drawButton();
  }
}
