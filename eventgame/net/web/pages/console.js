// The host's console: the state of a contest, and its controls. An operator's tool, so in English only.
//
// It is drawn from the server's newest `console` message alone, part by part, so that a refresh touches only what changed.
// Whatever is typed is typed in a dialog, which no refresh touches.

import { askFirst, showLink, showMessage, showMoreTime } from "./console-dialogs.js";
import { Results } from "./console-results.js";
import { TeamList } from "./console-teams.js";
import { showWatch } from "./console-watch.js";
import { button, fill, h } from "./dom.js";
import { HostLink } from "./host-link.js";
import { contestLinks, forgetContest, keptContests, rememberContest } from "./host-shelf.js";
import { ContestClock, isOnlyLocal, loadStyles, part, publicLink, qrCodePart, setText, shortAddress } from "./hosting.js";
import { useLanguage } from "./labels.js";

await loadStyles("console.css");

const PHASES = { waiting: "Not started", running: "Running", paused: "Paused", over: "Time is up", ended: "Ended" };
const MAIN_ACTIONS = { waiting: ["Start", "start"], running: ["Pause", "pause"], paused: ["Resume", "resume"] };
const REMARK_MS = 3000;
const TROUBLE_MS = 10_000;

/** `value` is the contest's key, and then perhaps "/" and the number of a team to watch. */
export function show(page, value, signal) {
  useLanguage("en");
  const [key, team] = value.split("/");
  if (team) showWatch(page, key, Number(team), signal);
  else new Console(page, key, signal);
}

/** Its public members are what the cards, the dialogs and the results use. */
class Console {
  contest = null; // the newest `console` message
  link;
  #page;
  #key;
  #signal;
  #clock;
  #teams;
  #results = new Results(this);
  #heading = h("h1", { tabindex: -1 }, "Console");
  #phase = h("p.console-phase", { role: "status" }, "Connecting…");
  #away = h("p.console-away", { role: "alert" });
  #remark = h("p.console-remark", { role: "status" });
  #remarkTimer = null;
  #calls = button(".console-calls", "", () => this.#teams.showFirst(), { hidden: true });
  #main = button(".primary", "", (event) => this.#pressMain(event), { hidden: true });
  #qrCode = h("div.qr-code.host-qr-code");
  #body = h("div.console-body", { hidden: true });
  #draw;

  constructor(page, key, signal) {
    this.#page = page;
    this.#key = key;
    this.#signal = signal;
    this.#clock = new ContestClock("Time left", signal);
    this.#teams = new TeamList(this, signal);
    const [controls, joining, later, others] = [h("div.console-controls"), h("div.console-code"), h("div.row"), h("div")];
    this.#draw = {
      controls: part(controls, (...shown) => this.#controls(...shown)),
      joining: part(joining, (...shown) => this.#joining(...shown)),
      qrCode: qrCodePart(this.#qrCode),
      later: part(later, (...shown) => this.#later(...shown)),
      others: part(others, (contests) => contestLinks("Your other contests", contests)),
    };
    const section = (selector, name, ...children) =>
      h(`section.card${selector}`, { tabindex: -1, "aria-label": name }, h("h2", {}, name), children);
    const all = h("section", { tabindex: -1, "aria-label": "All teams" }, controls);
    const join = section(".console-join", "Joining", joining, this.#qrCode);
    const [teams, results, after] = [this.#teams.element, this.#results.element, section(".console-later", "Afterwards", later)];
    const orders = {
      before: [all, join, teams, after, others],
      during: [all, teams, join, results, after, others],
      after: [results, after, others, teams, join],
    };
    const arrange = part(this.#body, (stage) => orders[stage]);
    this.#draw.order = (stage) => {
      const focused = document.activeElement;
      arrange(stage);
      if (focused !== document.activeElement) focused.focus({ preventScroll: true });
    };
    const title = h("div", {}, this.#heading, this.#phase);
    const bar = h("header.console-bar", {}, title, this.#calls, this.#clock.element, this.#main);
    fill(page, h("main.console", { tabindex: -1 }, bar, this.#body, h("div.console-notices", {}, this.#remark, this.#away)));
    this.link = new HostLink({ type: "host", key, action: "view" }, this, signal);
  }

  /** The team with this number, as it stands now. */
  team(number) {
    return this.contest.teams.find((team) => team.number === number);
  }

  /** Send an action once, and return its answer. `number` names a team. Rejects with an `Error` for the host. */
  async act(action, { number, ...more } = {}) {
    const request = { type: "host", key: this.#key, action, team: this.team(number)?.team, ...more };
    const answer = await this.link.ask(request, { isSlow: ["report", "again", "delete"].includes(action) });
    if (answer.key) this.answer(answer);
    return answer;
  }

  /** Do a button's work, once at a time, and say what it returns or why it failed. */
  async press(pressed, work) {
    if (pressed.ariaDisabled === "true") return;
    pressed.ariaDisabled = "true";
    try {
      this.remark(await work());
    } catch (error) {
      this.remark(error.message, { isTrouble: true });
    }
    pressed.ariaDisabled = null;
  }

  remark(text, { isTrouble = false } = {}) {
    clearTimeout(this.#remarkTimer);
    fill(this.#remark, text).classList.toggle("trouble", isTrouble);
    if (text) this.#remarkTimer = setTimeout(() => fill(this.#remark), isTrouble ? TROUBLE_MS : REMARK_MS);
  }

  // As the link's listener.

  answer(contest) {
    if (this.contest === null) rememberContest(contest);
    this.contest = contest;
    const phase = contest.is_ended ? "ended" : contest.phase;
    const calls = contest.is_ended ? 0 : contest.teams.filter((team) => team.call !== null).length;
    document.title = `${calls ? `(${calls}) ` : ""}${contest.title} · Console`;
    setText(this.#away, "");
    setText(this.#heading, contest.title);
    setText(this.#phase, calls ? PHASES[phase] : `${PHASES[phase]} · ${contest.code}`);
    setText(this.#calls, `${calls} calling`);
    setText(this.#main, MAIN_ACTIONS[phase]?.[0] ?? "");
    this.#calls.hidden = calls === 0;
    this.#main.hidden = !MAIN_ACTIONS[phase];
    this.#body.hidden = false;
    this.#body.dataset.phase = phase;
    this.#clock.set(contest);
    this.#teams.update(contest, () => {
      this.#draw.order({ waiting: "before", ended: "after" }[phase] ?? "during");
      this.#draw.controls(contest.is_ended, contest.left_ms !== null);
      this.#draw.joining(contest.code, publicLink(contest), contest.is_ended);
    });
    this.#results.update(contest);
    this.#draw.later(contest.next_key);
    this.#draw.others(keptContests().filter(({ key }) => key !== this.#key));
    this.#draw.qrCode(this.link, publicLink(contest, `#code=${contest.code}`));
  }

  away(error) {
    setText(this.#away, error?.message ?? "The server is away, so this may be out of date. Reconnecting…");
  }

  gone() {
    this.#close("No such contest", "This link opens no contest on this server. It may have been deleted, or copied in part.");
  }

  #close(title, text) {
    this.link.close();
    const heading = h("h1", { tabindex: -1 }, (document.title = title));
    const others = keptContests().filter(({ key }) => key !== this.#key);
    const fresh = h("a.button", { href: "#host" }, "Host a contest");
    fill(this.#page, h("main.host-page", {}, heading, h("p", {}, text), contestLinks("Your other contests", others), fresh));
    heading.focus();
  }

  /** The second half of a double click would undo the first, since the button has changed by then. */
  #pressMain(event) {
    const [, action] = MAIN_ACTIONS[this.contest.phase];
    if (event.detail < 2) this.press(this.#main, async () => void (await this.act(action)));
  }

  #controls(isEnded, hasLimit) {
    const end = () =>
      askFirst("End the contest?", "Every team stops playing, for good. The results are kept.", "End it", () => this.act("end"));
    return (
      !isEnded && [
        button("", "Message all", () => showMessage(this), { "data-key": "say" }),
        hasLimit && button("", "More time", () => showMoreTime(this), { "data-key": "extend", "aria-label": "More time for all" }),
        button(".danger", "End", end, { "data-key": "end" }),
      ]
    );
  }

  #joining(code, address, isEnded) {
    const share = (label, fragment, note) => {
      const open = () => showLink(this, label, publicLink(this.contest, fragment), note);
      return button("", label, open, { "data-key": label });
    };
    const projector = `#projector=${this.contest.projector}`;
    return [
      isEnded && h("p", {}, "The code lets nobody else in."),
      !isEnded && h("p", {}, "Players go to ", h("strong", {}, shortAddress(address)), " and type"),
      !isEnded && h("p.join-code", {}, code),
      isOnlyLocal(address) && h("p.warning", {}, "This address works only on this computer. For phones, start the server with --host."),
      h(
        "div.row",
        {},
        h("a.button", { href: projector, target: "_blank", "data-key": "projector" }, "Open the projector"),
        share("Projector link", projector, "It shows the code, the countdown and the leaderboard, and can change nothing."),
        share("Console link", `#console=${this.#key}`, "Scan it with your own phone. Keep it from the players: whoever has it is the host."),
      ),
    ];
  }

  #later(nextKey) {
    const runAgain = async () => {
      const { next_key } = await this.act("again");
      if (!this.#signal.aborted) location.assign(`#console=${next_key}`);
    };
    const erase = async () => {
      await this.act("delete");
      forgetContest(this.#key);
      this.#close("Contest deleted", "The contest and all its teams' logs are gone from the server.");
    };
    const warning = "Its results, and every team's names, moves and messages, are deleted from the server. This cannot be undone.";
    return [
      h("p.muted", {}, "The next class gets the same game and settings under a new code. These results are kept."),
      nextKey
        ? h("a.button", { href: `#console=${nextKey}`, "data-key": "again" }, "Go to the next contest")
        : button("", "Run it again", (event) => this.press(event.currentTarget, runAgain), { "data-key": "again" }),
      button(".danger", "Delete", () => askFirst("Delete the contest?", warning, "Delete it", erase), { "data-key": "delete" }),
    ];
  }
}
