// The running transcript, and the line to type in. Any kind of game can be played with these two.

import { h, icon } from "./dom.js";
import { say } from "./labels.js";

const MOST_ENTRIES = 500;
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
  element = h("div.transcript", { role: "log", "aria-label": say("transcript-title"), tabindex: 0 });
  /** A kind's page may set a message its own way. The opening has only `text`, and `view` if that is still current. */
  narration = ({ text }) => paragraphs(text);
  /** A kind's page may also word what was done. */
  echo = ({ typed, action }) => typed ?? action;
  #following = true;
  #frame = null;

  constructor() {
    this.element.addEventListener("scroll", () => {
      this.#following = this.#latestTop() - this.element.scrollTop < this.element.clientHeight;
      this.#markMore();
    });
    new ResizeObserver(() => this.#follow()).observe(this.element);
    this.element.addEventListener("load", () => this.#follow(), { capture: true }); // a picture has found its height
  }

  /** While old records are told again, a screen reader has no need to read them all out. */
  set quiet(isQuiet) {
    requestAnimationFrame(() => this.element.setAttribute("aria-live", isQuiet ? "off" : "polite"));
    if (isQuiet) this.element.setAttribute("aria-live", "off");
  }

  add(message, isOwn) {
    const action = this.echo(message);
    if (!action && !message.text) return;
    const echo = action && h("p.echo", {}, !isOwn && message.name ? teammateDid(message.name, action) : action);
    const sort = message.events.some((event) => event.type === "hint_given") ? ".hint" : action ? "" : ".aside";
    this.#append(h(`div.entry${sort}`, {}, echo, this.narration(message)), isOwn);
  }

  narrate(text, view) {
    if (text) this.#append(h("div.entry", {}, this.narration({ text, view })), true);
  }

  note(text, sort = "aside") {
    this.#append(h(`div.entry.${sort}`, {}, h("p", {}, text)), true);
  }

  #append(entry, isOwn) {
    this.element.append(entry);
    if (this.element.childElementCount > MOST_ENTRIES) this.element.firstElementChild.remove();
    this.#following ||= isOwn; // another's move does not drag a player away from what they are reading
    this.#follow();
  }

  #latestTop() {
    return this.element.lastElementChild?.offsetTop ?? 0;
  }

  /** Unless the player has scrolled away, show the newest entry from its first line, however long it is. */
  #follow() {
    const follows = this.#following;
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      if (follows) this.element.scrollTop = this.#latestTop() - 12;
      this.#markMore();
    });
  }

  /** A phone draws no scroll bar, and the pane may end just where a paragraph does. */
  #markMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    this.element.classList.toggle("has-more", scrollHeight - scrollTop - clientHeight > LAST_MARGIN_PIXELS);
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
  return h("form.command-line", { onsubmit }, input, h("button.square", { "aria-label": say("command-send") }, icon("arrow")));
}
