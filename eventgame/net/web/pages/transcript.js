// The running transcript, and the line to type in. Any kind of game can be played with these two.

import { button, h, icon } from "./dom.js";
import { say } from "./labels.js";
import { markingMore } from "./scrolling.js";

export const MOST_ENTRIES = 1000;
const LAST_MARGIN_PIXELS = 28;
const NAME_MARK = "\ufdd0"; // not a character, so no label holds it

function paragraphs(text) {
  return text
    .split(/\n{2,}/)
    .filter(Boolean)
    .map((paragraph) => h("p", {}, paragraph));
}

/** What a teammate did. Their name is set apart, so that its direction of writing cannot upset the rest. */
export function teammateDid(name, action) {
  const [before, ...after] = say("transcript-teammate", { name: NAME_MARK, action }).split(NAME_MARK);
  return [before, after.length > 0 && h("bdi", {}, name), after];
}

export class Transcript {
  element = markingMore(h("div.transcript", { role: "log", "aria-label": say("transcript-title"), tabindex: 0 }));
  /** A kind's page may set a message its own way. The opening has only `text`, and `view` if that is still current. */
  narration = ({ text }) => paragraphs(text);
  /** A kind's page may also word what was done. */
  echo = ({ typed, action }) => typed ?? action;
  #newest = null;
  // What the player was last told themselves, which may be a clue. A teammate's move never scrolls it out of sight.
  #reading = null;
  #following = true; // false once the player has scrolled back
  #scrolledTo = 0; // by the page, and not by the player
  #shape = ""; // as last seen. A change of shape can scroll the pane, and that is not the player's doing.
  #isQuiet = false;
  #frame = null;
  #catchUp = button(".catch-up", h("span", {}, say("transcript-newer")), () => this.#showNewest());

  constructor() {
    this.element.addEventListener("scroll", () => this.#scrolled());
    new ResizeObserver(() => this.#follow()).observe(this.element);
    this.element.addEventListener("load", () => this.#follow(), { capture: true }); // a picture has found its height
  }

  /** While old records are told again, a screen reader has no need to read them all out. */
  set quiet(isQuiet) {
    this.#isQuiet = isQuiet;
    requestAnimationFrame(() => this.element.setAttribute("aria-live", this.#isQuiet ? "off" : "polite"));
    if (isQuiet) this.element.setAttribute("aria-live", "off");
  }

  add(message, isOwn) {
    const has = (type) => message.events.some((event) => event.type === type);
    if (has("chat")) {
      const { text } = message.events[0].to_host ? message : message.events[0];
      this.#append(h("div.entry.said", {}, h("p", {}, teammateDid(message.name, text))), isOwn);
      return;
    }
    const action = this.echo(message);
    if (!action && !message.text) return;
    const echo = action && h("p.echo", {}, !isOwn && message.name ? teammateDid(message.name, action) : action);
    const sort = has("hint_given") ? ".hint" : action ? "" : ".aside";
    this.#append(h(`div.entry${sort}`, {}, echo, this.narration(message)), isOwn || has("ended"));
  }

  /** Tell where things stand. */
  narrate(text, view) {
    if (text) this.#append(h("div.entry", {}, this.narration({ text, view })), true);
    this.#reading = null; // someone who only watches must see the moves go by
  }

  note(text, sort = "aside") {
    this.#append(h(`div.entry.${sort}`, {}, h("p", {}, text)), true);
  }

  #append(entry, isOwn) {
    this.element.insertBefore(entry, this.#catchUp.parentNode && this.#catchUp);
    this.#newest = entry;
    if (this.element.childElementCount > MOST_ENTRIES) this.element.firstElementChild.remove();
    if (isOwn || this.#isQuiet) [this.#following, this.#reading] = [true, this.#isQuiet ? null : entry];
    this.#follow();
  }

  #scrolled() {
    const { scrollHeight, scrollTop, clientHeight, clientWidth } = this.element;
    const isByPlayer = Math.abs(scrollTop - this.#scrolledTo) > 1 && this.#shape === `${clientWidth} ${clientHeight}`;
    this.#scrolledTo = scrollTop;
    if (isByPlayer) {
      this.#following = scrollHeight - scrollTop - clientHeight <= LAST_MARGIN_PIXELS;
      // Reading on to the end of one's own entry is not yet leaving it.
      if (this.#following && this.#reading !== this.#newest) this.#reading = null;
      else if (this.#reading) this.#following = false;
    }
    this.#offerCatchUp();
  }

  #showNewest() {
    [this.#following, this.#reading] = [true, null];
    this.element.focus({ preventScroll: true });
    this.#follow();
  }

  /** Unless the player has scrolled away, show an entry from its first line, however long it is. */
  #follow() {
    const follows = this.#following;
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      if (follows) {
        this.element.scrollTop = ((this.#reading?.isConnected ? this.#reading : this.#newest)?.offsetTop ?? 0) - 12;
        this.#scrolledTo = this.element.scrollTop;
        this.#following = true;
      }
      this.#shape = `${this.element.clientWidth} ${this.element.clientHeight}`;
      this.#offerCatchUp();
    });
  }

  #offerCatchUp() {
    const { scrollTop, clientHeight } = this.element;
    const isOutOfSight = clientHeight > 0 && this.#newest?.offsetTop > scrollTop + clientHeight - LAST_MARGIN_PIXELS;
    if (!isOutOfSight || this.#newest === this.#reading) this.#catchUp.remove();
    else if (!this.#catchUp.parentNode) this.element.append(this.#catchUp);
  }
}

export function commandLine(send) {
  const history = [];
  let recalled = 0;
  const onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || event.isComposing || !history.length) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(history.length, recalled + step));
    input.value = history[recalled] ?? "";
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    if (text !== history.at(-1)) history.push(text);
    recalled = history.length;
    input.value = "";
    send(text);
  };
  const input = h("input", {
    "aria-label": say("command-label"),
    placeholder: say("command-placeholder"),
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "send",
    maxlength: 500,
    onkeydown,
  });
  return h(
    "form.command-line",
    { onsubmit },
    input,
    h("button.square", { "aria-label": say("command-send") }, icon("arrow")),
  );
}
