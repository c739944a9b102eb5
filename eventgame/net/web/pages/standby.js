// What a team sees in place of its game: before a contest starts, in a pause, and when it is over.

import { hintTerms } from "./call-host.js";
import { fill, h } from "./dom.js";
import { say } from "./labels.js";
import { coverOf } from "./lobby.js";
import { markingMore } from "./scrolling.js";

function wordsFor({ phase, left_ms: left }) {
  if (phase === "waiting") return [say("contest-waiting"), say("contest-waiting-note")];
  if (phase === "paused") return [say("contest-paused"), say("contest-paused-note")];
  return left === 0 ? [say("contest-time-up"), say("contest-time-up-note")] : [say("contest-over"), ""];
}

export class Standby {
  #cover = h("img", { alt: "", hidden: true });
  #heading = h("h2", { tabindex: -1 });
  #note = h("p.muted");
  #lastWords = h("div.last-words");
  #team = h("h3");
  #people = h("ul.people");
  #terms = h("p.muted");
  #leave = h("a.button.quiet", { href: "#" }, say("page-other-games"));

  element = h(
    "main.standby",
    { tabindex: 0 },
    this.#cover,
    h("div", { role: "status" }, this.#heading, this.#note),
    this.#lastWords,
    h("div.card", {}, this.#team, this.#people),
    this.#terms,
    this.#leave,
  );

  constructor() {
    markingMore(this.element);
  }

  welcome(message) {
    if (message.contest.phase === "waiting") this.#cover.src = coverOf(message);
  }

  presence(players, own) {
    const row = ({ player, name, here }) => {
      const state = say(player === own ? "people-you" : here ? "people-here" : "people-away");
      return h(here ? "li.here" : "li", {}, h("bdi", {}, name), " ", h("small", {}, state));
    };
    fill(this.#people, players.map(row));
  }

  /** What the story says when time runs out. With nothing of its own, it says what the heading does. */
  setLastWords(text, elements) {
    fill(this.#lastWords, text !== `${say("contest-time-up")}.` && elements);
  }

  draw(contest) {
    const [heading, note] = wordsFor(contest);
    if (this.#heading.textContent !== heading) {
      fill(this.#heading, heading);
      fill(this.#note, note);
    }
    fill(this.#team, h("span.label", {}, say("contest-your-team")), " ", h("bdi", {}, contest.team));
    fill(this.#terms, contest.phase === "waiting" && hintTerms(contest));
    this.#cover.hidden = contest.phase !== "waiting";
    this.#lastWords.hidden = contest.left_ms !== 0;
    this.#leave.hidden = contest.phase === "paused";
  }

  focus() {
    this.#heading.focus({ preventScroll: true });
  }
}
