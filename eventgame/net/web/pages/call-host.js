// The bar's button for the host of a contest, and its dialog: a call for help, and all that has been announced.

import { button, fill, h, icon, openDialog } from "./dom.js";
import { say } from "./labels.js";

export class CallHost {
  element = button(".quiet.square.call-host", icon("hand"), () => this.#open(), { hidden: true });
  #state = h("p", { role: "status" });
  #terms = h("p.muted");
  #input = h("input", { "aria-label": say("call-reason"), placeholder: say("call-reason"), maxlength: 500 });
  #history;
  #call;
  #isCalling = false;
  #isSending = false;

  constructor(history, call) {
    this.#history = history;
    this.#call = call;
  }

  set(contest) {
    this.#isCalling = contest.calling;
    this.element.hidden = false;
    fill(this.#terms, hintTerms(contest));
    this.#draw();
  }

  showWaiting(moves) {
    this.#isSending = moves.some(({ body }) => body.to_host);
    this.#draw();
  }

  #draw() {
    const state = this.#isSending ? say("call-sending") : this.#isCalling ? say("call-waiting") : "";
    if (this.#state.textContent !== state) fill(this.#state, state);
    this.element.ariaLabel = this.element.title = this.#isCalling ? say("call-title-waiting") : say("call-title");
    this.element.classList.toggle("calling", this.#isCalling);
  }

  #open() {
    const onsubmit = (event) => {
      event.preventDefault();
      const reason = this.#input.value.trim();
      // A second call with no words would only wipe out those of the first.
      if (reason || !(this.#isCalling || this.#isSending)) this.#call(reason);
      this.#input.value = "";
    };
    const send = h("button.primary", {}, say("call-send"));
    const form = h("form.call-form", { onsubmit, autocomplete: "off" }, this.#input, send);
    openDialog(".host-dialog.keeps-open", say("call-title"), form, this.#state, this.#terms, this.#history);
  }
}

/** What the host allows in the way of hints, in words. Empty if they are free and unlimited. */
export function hintTerms({ hints_left: count, hint_cost: seconds }) {
  const cost = seconds > 0 && count !== 0 && say("contest-hint-cost", { seconds });
  return [count !== null && say("contest-hints-left", { count }), cost].filter(Boolean).join(" ");
}
