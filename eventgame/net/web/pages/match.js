// The frame round every match: its heading, who is there, the chat, the countdown, and the state of the connection.
//
// A kind's page is a function of a `table`. docs/presentation.md says what it is given and what it returns.

import { Announcements } from "./announcements.js";
import { CallHost } from "./call-host.js";
import { Chat } from "./chat.js";
import { Company } from "./company.js";
import { ConnectionNotice } from "./connection-notice.js";
import { Countdown } from "./countdown.js";
import { button, fill, h, icon } from "./dom.js";
import { startMatch } from "./home.js";
import { kinds } from "./kinds.js";
import { say, sayError, useLanguage } from "./labels.js";
import { Session } from "./session.js";
import { addSeat, forgetSeat, isKept, updateSeat } from "./shelf.js";
import { Standby } from "./standby.js";
import { Taps } from "./taps.js";
import { MOST_ENTRIES, Transcript, commandLine } from "./transcript.js";

// As in a terminal.
const CHAT_LINE = /^@\s+(.+)/;

function plainPage(table) {
  return { element: h("main.plain", {}, table.transcript.element, table.commandLine), draw() {} };
}

/** What a kind's page gets in answer to a move that never reached the server. */
function notSent(message) {
  return { type: "error", code: "not-sent", message };
}

/** Until its contest starts, a team's view has nothing for a kind's page to draw. */
function isWithheld({ contest, view }) {
  return ["waiting", "over"].includes(contest?.phase) && !view.ending && Object.keys(view).length === 1;
}

export function showMatch(page, seat, signal) {
  const leaving = new AbortController();
  signal.addEventListener("abort", () => leaving.abort());
  const showAfresh = () => {
    leaving.abort();
    showMatch(page, seat, signal);
  };
  useLanguage(seat.language, seat.labels);
  const match = new Match(page, seat, leaving.signal, showAfresh);
  leaving.signal.addEventListener("abort", () => match.close());
}

class Match {
  #seat;
  #signal;
  #showAfresh;
  #session;
  #taps;
  #kindPage = null;
  #company;
  #chat = new Chat((chat) => this.#say(chat));
  #transcript = new Transcript();
  #notice = new ConnectionNotice();
  #heading = h("h1", { tabindex: -1 });
  #banner = h("div.banner", { role: "status" });
  #body = h("main.waiting", {}, say("match-opening"));
  #frame;
  #countdown;
  #announcements;
  #callHost;
  #standby = new Standby();
  #contest = null; // where the team stands, if it is in one
  #isHostsView; // the console shows a team's screen inside its own page
  #intro = null; // the text of the contest's start, once that has been told
  #heard; // the last record in the transcript
  #seenBefore; // the last record that this browser had when the page was opened
  #welcome = null;
  #view = null;
  #isStartingAgain = false;

  constructor(page, seat, signal, showAfresh) {
    this.#seat = seat;
    this.#signal = signal;
    this.#showAfresh = showAfresh;
    this.#taps = new Taps(signal);
    this.#company = new Company(seat);
    this.#isHostsView = page.id !== "page";
    this.#countdown = new Countdown(signal);
    this.#announcements = new Announcements(seat);
    this.#callHost = new CallHost(this.#announcements.history, (chat) => this.#call(chat));
    this.#name(seat.title);
    const back = h("a.button.quiet.square", { href: "#", "aria-label": say("match-all-games") }, icon("back"));
    const bar = h(
      "header.bar",
      {},
      back,
      this.#heading,
      this.#countdown.element,
      this.#callHost.element,
      this.#chat.element,
      this.#company.element,
      this.#notice.element,
    );
    this.#frame = h("div.match", {}, bar, this.#banner, this.#body);
    fill(page, this.#frame);
    this.#seenBefore = seat.seq;
    // The first record is the starter's own joining, which is no news to them.
    this.#heard = Math.max(seat.since === 1 ? 1 : 0, seat.seq - MOST_ENTRIES);
    if (this.#heard > 1) this.#intro = "";
    this.#connect();
  }

  close() {
    this.#session.close();
  }

  #connect() {
    this.#session = new Session(this.#seat, this.#heard, this);
    this.waiting(this.#session.moves);
  }

  #name(title) {
    document.title = `${title} · eventgame`;
    fill(this.#heading, h("span", {}, title));
  }

  #open(welcome) {
    const isPlayer = welcome.role === "player";
    const table = {
      isPlayer,
      player: welcome.player,
      signal: this.#signal,
      transcript: this.#transcript,
      commandLine: isPlayer ? commandLine((text) => this.#type(text)) : h("p.watching", {}, say("match-watching")),
      send: (command, about) => this.#tap({ command }, about),
      type: (text, about) => this.#tap({ text }, about),
      canPlayAgain: isPlayer && !welcome.contest,
      playAgain: () => this.#playAgain(),
    };
    this.#kindPage = (kinds.get(welcome.kind)?.default ?? plainPage)(table);
    this.#body.replaceWith(this.#kindPage.element);
    const { barButtons = [] } = this.#kindPage;
    for (const each of barButtons) each.classList.add("kind-button");
    this.#heading.after(...barButtons);
    if (isPlayer && !welcome.contest) this.#countdown.letPress((phase) => this.#pressClock(phase));
  }

  #pressClock(phase) {
    if (phase === "waiting") this.#notice.remark(say("clock-not-started"));
    else this.#session.pause(phase === "running");
  }

  #call(chat) {
    this.#session.send({ body: { chat, to_host: true }, label: say("call-title") });
  }

  /** A contest that is not running shows nothing of the game, so that a pause gives no time to read. */
  #coverIfStopped() {
    const isStopped = this.#contest.phase !== "running" && !this.#view?.ending;
    const isCovered = !this.#kindPage || (isStopped && !this.#isHostsView);
    if (isStopped) this.#standby.draw(this.#contest);
    if (isCovered === this.#frame.classList.contains("covered")) return;
    const hadFocus = this.#standby.element.contains(document.activeElement);
    this.#frame.classList.toggle("covered", isCovered);
    if (isCovered) this.#frame.append(this.#standby.element);
    else this.#standby.element.remove();
    if (this.#isHostsView) return;
    if (isCovered) {
      for (const dialog of document.querySelectorAll("dialog:not(.keeps-open)")) dialog.close();
      this.#standby.focus();
    } else if (hadFocus) {
      this.#heading.focus({ preventScroll: true });
    }
  }

  /** The start of a contest brings the first view, and its text is the opening. Returns whether this is that record. */
  #beginIfStart({ events, seq, at, text, view }) {
    const isRunning = events.some(({ type, phase }) => type === "clock" && ["running", "paused"].includes(phase));
    if (!this.#contest || this.#intro !== null || !isRunning) return false;
    this.#intro = text;
    if (view) {
      if (!this.#kindPage) this.#open(this.#welcome);
      this.#draw(view, { ...this.#welcome, seq, at, text, view });
    }
    this.#transcript.narrate(text, view);
    return true;
  }

  #announceIfUnasked(message) {
    const find = (wanted) => message.events.find(({ type }) => type === wanted);
    const content = () => this.#transcript.narration({ ...message, view: undefined });
    const announce = (title) => this.#announcements.add(message.seq, title, content);
    if (!message.text || message.player !== undefined) return;
    if (this.#contest && find("alarm")?.left === 0) this.#standby.setLastWords(message.text, content());
    else if (this.#welcome.role !== "player" || find("ended")) return;
    else if (find("alarm")) announce(say("announcement-alarm"));
    else if (this.#contest && find("hint_given")) announce(say("announcement-hint"));
  }

  /** A typed line is meant whatever the page shows, so it is always queued. */
  #type(text) {
    const [, chat] = text.match(CHAT_LINE) ?? [];
    if (chat) this.#say(chat);
    else this.#session.send({ body: { text }, label: text });
  }

  #say(chat) {
    this.#session.send({ body: { chat }, label: chat });
  }

  async #tap(body, { label, leavesScene } = {}) {
    const move = { body, label, leavesScene };
    const objection = this.#taps.objection(move, this.#session.moves);
    this.#notice.remark(objection);
    return objection ? notSent(objection) : this.#taps.make(move, (made) => this.#session.send(made));
  }

  /** The opening stands after the records that came before this seat was taken. */
  #tellOpeningIfDue() {
    const { since, opening, openingView } = this.#seat;
    if (this.#heard === since && opening !== this.#intro) this.#transcript.narrate(opening, openingView);
  }

  async #playAgain() {
    if (this.#isStartingAgain || this.#contest) return;
    this.#isStartingAgain = true;
    this.#notice.remark(say("home-starting"));
    const { game, token } = this.#seat;
    const optionsFor = kinds.get(this.#welcome.kind)?.optionsToPlayAgain ?? ((options) => options);
    try {
      const seat = await startMatch(game, await optionsFor(this.#seat.options, this.#view), { again: token });
      if (!this.#signal.aborted) location.assign(`#seat=${seat.id}`);
    } catch (error) {
      this.#notice.remark(error.message);
      this.#transcript.note(error.message, "trouble");
    }
    this.#isStartingAgain = false;
  }

  #draw(view, message) {
    const isByTeammate = message.type === "events" && message.player !== this.#welcome.player;
    this.#view = view;
    this.#taps.show(this.#kindPage.scene?.(view), isByTeammate);
    this.#kindPage.draw(view, message);
    updateSeat(this.#seat, {
      seq: message.seq,
      at: message.at ?? this.#seat.at,
      title: this.#welcome.title,
      progress: this.#kindPage.progress?.(view),
      ending: view.ending ? { win: view.ending.win } : null,
    });
  }

  // As the session's listener.

  welcome(message) {
    const speech = ({ language = "en", labels = {} }) => JSON.stringify([language, labels]);
    if (speech(message) !== speech(this.#seat)) {
      updateSeat(this.#seat, { language: message.language, labels: message.labels });
      this.#showAfresh();
      return;
    }
    const isFirst = this.#welcome === null;
    this.#welcome = message;
    if (!isWithheld(message)) {
      if (!this.#kindPage) this.#open(message);
      this.#draw(message.view, message);
    }
    if (message.clock) this.#countdown.set(message.clock);
    if (message.contest) {
      this.#standby.welcome(message);
      this.contest(message.contest);
    }
    if (isFirst && this.#heard > 1) this.#transcript.note(say("match-earlier-moves"));
    const isRewound = message.rewound || message.seq < this.#seat.since;
    if (isRewound) {
      this.#transcript.note(say("match-rewound"), "trouble");
      updateSeat(this.#seat, { since: message.seq, opening: message.text, openingView: message.view });
      this.#heard = Math.min(this.#heard, message.seq);
    }
    if (isFirst || isRewound) this.#tellOpeningIfDue();
    this.#transcript.quiet = isFirst && this.#heard < message.seq;
    this.#name(message.title);
    this.#company.welcome(message);
    this.presence(message);
    if (this.#kindPage) this.#kindPage.element.inert = false;
    this.#standby.element.inert = false;
    this.#notice.isOffline = false;
    fill(this.#banner, !isKept(this.#seat) && say("match-no-storage"));
    if (this.#seat.isMoved) {
      updateSeat(this.#seat, { isMoved: undefined });
      this.#announcements.show(say("announcement-message"), h("div", {}, say("contest-moved", message.contest)));
    }
  }

  events(message) {
    const isOwn = message.player === this.#welcome.player;
    this.#heard = message.seq;
    const isStart = this.#beginIfStart(message);
    this.#kindPage?.hear?.(message);
    if (!isStart) this.#transcript.add(message, isOwn);
    this.#tellOpeningIfDue();
    this.#chat.hear(message, !isOwn && message.seq > this.#seenBefore);
    if (message.seq >= this.#welcome.seq) this.#transcript.quiet = false;
    if (message.view && this.#kindPage && !isStart) this.#draw(message.view, message);
    else if (message.seq >= this.#welcome.seq) updateSeat(this.#seat, { seq: message.seq, at: message.at });
    if (message.clock) this.#countdown.set(message.clock);
    this.#announceIfUnasked(message);
  }

  contest(message) {
    this.#contest = message;
    this.#countdown.set(message);
    if (this.#welcome.role === "player") this.#callHost.set(message);
    if (!this.#seat.isInContest) updateSeat(this.#seat, { isInContest: true });
    this.#coverIfStopped();
  }

  notice({ seq, text }) {
    if (this.#announcements.has(seq)) return;
    // Those that are sent again come after every record, so in the transcript the old ones would be out of place.
    if (seq > this.#seenBefore) this.#transcript.note(say("terminal-notice", { text }), "hint");
    if (this.#welcome.role !== "player") return;
    this.#announcements.add(seq, say("announcement-message"), () => h("p", { dir: "auto" }, text));
  }

  moved(welcome) {
    const seat = addSeat(welcome, { code: this.#seat.code, isMoved: true });
    forgetSeat(this.#seat);
    location.replace(`#seat=${seat.id}`);
  }

  presence(message) {
    this.#company.presence(message);
    this.#standby.presence(message.players ?? [], this.#welcome.player);
    this.#chat.element.hidden = this.#welcome.role !== "player" || !(message.players?.length > 1);
  }

  waiting(moves) {
    this.#notice.showWaiting(moves);
    this.#chat.showWaiting(moves);
    this.#callHost.showWaiting(moves);
  }

  isStale(move) {
    return this.#taps.isStale(move);
  }

  dropped({ label }) {
    const text = label ? say("moves-dropped-named", { move: label }) : say("moves-dropped");
    this.#notice.remark(say("moves-dropped"));
    this.#transcript.note(text, "trouble");
    return notSent(text);
  }

  storage({ works }) {
    fill(this.#banner, !works && say("saves-not-kept"));
  }

  refused(error) {
    this.#transcript.note(error.message, "trouble");
  }

  offline() {
    this.#notice.isOffline = true;
  }

  ended(error) {
    const retry = button(".primary", say(error.code === "replaced" ? "match-play-here" : "page-try-again"), () => {
      fill(this.#banner, say("match-connecting"));
      this.#heading.focus();
      this.#connect();
    });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (this.#kindPage) this.#kindPage.element.inert = true;
    else fill(this.#body);
    this.#notice.isOffline = false;
    this.waiting([]);
    this.#standby.element.inert = true;
    if (error.code === "bad-token" && this.#seat.isInContest) this.#showSeatTaken();
    else fill(this.#banner, h("span", {}, sayError(error)), retry);
  }

  /** The contest's code must now lead to the join page, and not back here. */
  #showSeatTaken() {
    const { code } = this.#seat;
    updateSeat(this.#seat, { code: undefined });
    const onward = code
      ? h("a.button.primary", { href: `#code=${code}` }, say("contest-join-again"))
      : h("a.button.primary", { href: "#" }, say("page-other-games"));
    fill(this.#banner, h("span", {}, say("contest-seat-taken")), onward);
  }
}
