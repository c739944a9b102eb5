// One team's card: who needs help, with what, and what they have tried.

import { showMessage, showMoreTime, showTeam } from "./console-dialogs.js";
import { OUTCOMES } from "./console-results.js";
import { button, h, icon } from "./dom.js";
import { clockText, part, setText } from "./hosting.js";
import { say, useLanguage } from "./labels.js";

// With no step for this long, a team is marked as stuck.
const STUCK_MS = 5 * 60_000;

function count(number, thing) {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}

function sayIn(language, id) {
  useLanguage(language);
  const text = say(id);
  useLanguage("en");
  return text;
}

function seats(seated) {
  const seat = ({ name, here }) => h(here ? "li" : "li.is-away", {}, name, here ? h("span.unseen", {}, " (here)") : " (away)");
  return seated.length ? seated.map(seat) : h("li.is-away", {}, "No players");
}

function progress({ place, steps, of_steps, hints, wrong_codes, last_step, tried }) {
  const facts = [place, of_steps > 0 && `${steps} of ${count(of_steps, "step")}`, count(hints, "hint"), count(wrong_codes, "wrong code")];
  const line = (label, ...children) => h("p.team-line", {}, h("span.label", {}, label), " ", children);
  const guesses = (at) => tried.filter((each) => each.at === at).map(({ guess }) => [" ", h("code", {}, guess)]);
  return [
    of_steps > 0 && h("div.steps-bar", { "--done": steps / of_steps }),
    h("p.team-facts", {}, facts.filter(Boolean).map((fact, place) => [place > 0 && " · ", h("span", {}, fact)])),
    last_step && line("Last step", last_step),
    [...new Set(tried.map(({ at }) => at))].map((at) => line("Tried", `${at}:`, guesses(at))),
  ];
}

export class TeamCard {
  #host;
  #number;
  #name = h("h3");
  #state = h("p.team-state");
  #ownClock = h("p.muted");
  #summary = { name: h("strong"), state: h("span") };
  #draw;

  /** The team in two lines, which leads to its card. */
  summary = button(".team-summary", [this.#summary.name, " ", this.#summary.state], () => this.show());

  constructor(host, number) {
    this.#host = host;
    this.#number = number;
    const call = h("div.team-call", { role: "alert" });
    const [players, done] = [h("ul.team-seats"), h("div.team-progress")];
    const [puzzles, tools] = [h("ul.team-puzzles"), h("div.team-tools")];
    this.#draw = {
      call: part(call, (...shown) => this.#call(...shown)),
      players: part(players, seats),
      done: part(done, (shown) => shown && progress(shown)),
      puzzles: part(puzzles, (name, open) => open.map((puzzle) => this.#puzzle(name, puzzle))),
      tools: part(tools, (...shown) => this.#tools(...shown)),
    };
    this.#name.id = `team-${number}`;
    const head = h("header", {}, this.#name, this.#state);
    const properties = { tabindex: -1, "aria-labelledby": this.#name.id };
    this.element = h("article.team-card", properties, head, call, players, done, this.#ownClock, puzzles, tools);
  }

  update(team, contest) {
    const { place, steps, of_steps, hints, wrong_codes, last_step, tried } = team;
    const [hasBegun, isPlaying] = [team.phase !== "waiting", team.outcome === "playing"];
    const call = contest.is_ended ? null : team.call;
    const hasOwnClock = isPlaying && team.left_ms !== null && Math.abs(team.left_ms - contest.left_ms) >= 1000;
    const canUseTime = !contest.is_ended && team.left_ms !== null && (isPlaying || team.outcome === "out-of-time");
    for (const { classList } of [this.element, this.summary]) {
      classList.toggle("is-calling", call !== null);
      classList.toggle("is-stuck", isPlaying && of_steps > 0 && team.stuck_ms >= STUCK_MS);
      classList.toggle("has-won", team.outcome === "won");
    }
    const standing = isPlaying && of_steps > 0 ? `${steps}/${of_steps} · ${clockText(team.stuck_ms / 1000)}` : OUTCOMES[team.outcome];
    setText(this.#summary.name, team.team);
    setText(this.#summary.state, call === null ? standing : "Calling");
    setText(this.#name, team.team);
    setText(this.#state, hasBegun ? this.#stateOf(team) : "");
    setText(this.#ownClock, hasOwnClock ? `${clockText(Math.ceil(team.left_ms / 1000))} left on its own clock` : "");
    this.#draw.call(team.team, call);
    this.#draw.players(team.seats);
    this.#draw.done(hasBegun && { place, steps, of_steps, hints, wrong_codes, last_step, tried });
    this.#draw.puzzles(team.team, hasBegun && isPlaying ? team.puzzles : []);
    this.#draw.tools(team.team, hasBegun, contest.is_ended, canUseTime);
  }

  show() {
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  #stateOf({ outcome, seconds, stuck_ms, steps, of_steps }) {
    if (outcome === "won") return `Won in ${clockText(seconds)}`;
    if (outcome !== "playing" || of_steps === 0) return OUTCOMES[outcome];
    return `${clockText(stuck_ms / 1000)} ${steps ? "since a step" : "with no step"}`;
  }

  /** A button that acts at once. A double click or a held key sends once, or it would give away several hints. */
  #oneTap(label, properties, action, text, done) {
    const send = async () => {
      await this.#host.act(action, { number: this.#number, text });
      return done;
    };
    const onclick = (event) => event.detail < 2 && this.#host.press(event.currentTarget, send);
    const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
    return button(".one-tap", label, onclick, { ...properties, onkeydown });
  }

  #call(name, text) {
    if (text === null) return null;
    const coming = sayIn(this.#host.contest.language, "host-on-my-way");
    const properties = { "data-key": "coming", "aria-label": `On my way to ${name}` };
    return [
      h("p", {}, h("span.label", {}, "Calls for help"), h("span.unseen", {}, ` from ${name}: `), text),
      this.#oneTap("On my way", properties, "say", coming, `Told ${name} that you are on your way.`),
    ];
  }

  #puzzle(team, { name, next_hint }) {
    const properties = { "data-key": name, "aria-label": `Send hint to ${team}: ${name}` };
    const send = this.#oneTap([icon("hint"), "Send"], properties, "hint", name, `Hint sent to ${team}.`);
    return h("li", {}, h("p", {}, h("strong", {}, name), next_hint), send);
  }

  #tools(name, hasBegun, isEnded, canUseTime) {
    const tool = (label, joint, show) =>
      button("", label, () => show(this.#host, this.#number), { "data-key": label, "aria-label": `${label}${joint} ${name}` });
    const href = `#console=${this.#host.contest.key}/${this.#number}`;
    return [
      hasBegun && h("a.button", { href, "data-key": "watch", "aria-label": `Watch ${name}` }, "Watch"),
      !isEnded && tool("Message", "", showMessage),
      canUseTime && tool("More time", " for", showMoreTime),
      tool("Manage", "", showTeam),
    ];
  }
}
