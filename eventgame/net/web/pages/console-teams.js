// The teams' cards, with those who need the host on top. Nothing is moved under a finger.

import { TeamCard } from "./console-team.js";
import { h } from "./dom.js";
import { setText } from "./hosting.js";

// The order holds for this long after the host last touched, pointed or typed.
const SETTLE_MS = 2500;
// About the time from deciding to tap until the finger lands. A tap sooner after a move was aimed at what went before.
const REACTION_MS = 500;
const SLIP_PIXELS = 12;

/** Calls for help, then those still playing by how long they have been stuck, then those out of time, then the rest. */
function byNeed(a, b) {
  const group = (team) => (team.call !== null ? 0 : { playing: 1, "out-of-time": 2 }[team.outcome] ?? 3);
  const tie = group(a) < 2 ? a.number - b.number : a.rank - b.rank;
  return group(a) - group(b) || b.stuck_ms - a.stuck_ms || tie;
}

export class TeamList {
  #host;
  #cards = new Map(); // by the team's number
  #heading = h("h2.label");
  #list = h("div.team-cards");
  #overview = h("nav.team-overview", { "aria-label": "Every team's steps, and time since the last" });
  #empty = h("p.muted", {}, "Each team appears here as it joins.");
  #touchedAt = -Infinity;
  #movedAt = new WeakMap(); // by button

  element = h("section.console-teams", { "aria-label": "Teams" }, this.#heading, this.#empty, this.#overview, this.#list);

  constructor(host, signal) {
    this.#host = host;
    for (const type of ["pointerdown", "pointermove", "touchmove", "wheel", "keydown"]) {
      addEventListener(type, () => (this.#touchedAt = performance.now()), { signal, passive: true });
    }
    this.#list.addEventListener("click", (event) => this.#refuseIfMoved(event), { capture: true });
  }

  /** `drawAbove` draws whatever else may move the cards. */
  update(contest, drawAbove) {
    const { teams } = contest;
    const before = this.#places();
    const isFirst = this.#cards.size === 0;
    drawAbove();
    for (const team of [...teams].sort((a, b) => a.number - b.number)) this.#cardOf(team).update(team, contest);
    this.#overview.hidden = contest.phase === "waiting" || contest.is_ended || teams.length < 3;
    const players = teams.flatMap((team) => team.seats);
    const here = players.filter((seat) => seat.here).length;
    setText(this.#heading, `Teams: ${teams.length} · Players here: ${here} of ${players.length}`);
    this.#empty.hidden = teams.length > 0;
    const isBusy = performance.now() - this.#touchedAt < SETTLE_MS || document.querySelector("dialog[open]");
    if (isFirst || !isBusy) this.#sort();
    for (const [control, { x, y }] of isFirst ? [] : this.#places()) {
      const old = before.get(control);
      if (!old || Math.hypot(x - old.x, y - old.y) > SLIP_PIXELS) this.#movedAt.set(control, performance.now());
    }
  }

  /** Sort now, and go to the team that is most in need. */
  showFirst() {
    this.#sort();
    [...this.#cards.values()].find((card) => card.element === this.#list.firstElementChild).show();
  }

  #cardOf({ number }) {
    if (!this.#cards.has(number)) {
      const card = new TeamCard(this.#host, number);
      this.#cards.set(number, card);
      this.#list.append(card.element);
      this.#overview.append(card.summary);
    }
    return this.#cards.get(number);
  }

  /** The card that has the focus is never taken out of the page, so it keeps it. */
  #sort() {
    const wanted = [...this.#host.contest.teams].sort(byNeed).map(({ number }) => this.#cards.get(number).element);
    if (wanted.every((card, place) => card === this.#list.children[place])) return;
    const fixed = Math.max(0, wanted.findIndex((card) => card.contains(document.activeElement)));
    wanted[fixed].before(...wanted.slice(0, fixed));
    wanted[fixed].after(...wanted.slice(fixed + 1));
  }

  /** Where on the screen each button is that sends something with one tap. */
  #places() {
    return new Map([...this.#list.querySelectorAll(".one-tap")].map((each) => [each, each.getBoundingClientRect()]));
  }

  #refuseIfMoved(event) {
    const isByPointer = event.detail > 0;
    if (isByPointer && performance.now() - this.#movedAt.get(event.target.closest(".one-tap")) < REACTION_MS) {
      event.stopPropagation();
      if (event.detail === 1) this.#host.remark("That had only just moved, so nothing was sent. Tap it again.");
    }
  }
}
