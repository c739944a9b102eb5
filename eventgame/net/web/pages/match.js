// The frame round every match: its heading, who is there, the chat, and the state of the connection.
//
// A kind's page is a function of a `table`. docs/presentation.md says what it is given and what it returns.

import { Chat } from "./chat.js";
import { Company } from "./company.js";
import { ConnectionNotice } from "./connection-notice.js";
import { button, fill, h, icon } from "./dom.js";
import { startMatch } from "./home.js";
import { kinds } from "./kinds.js";
import { say, sayError, useLanguage } from "./labels.js";
import { Session } from "./session.js";
import { isKept, updateSeat } from "./shelf.js";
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
  #company = new Company();
  #chat = new Chat((chat) => this.#say(chat));
  #transcript = new Transcript();
  #notice = new ConnectionNotice();
  #heading = h("h1", { tabindex: -1 });
  #banner = h("div.banner", { role: "status" });
  #body = h("main.waiting", {}, say("match-opening"));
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
    this.#name(seat.title);
    const back = h("a.button.quiet.square", { href: "#", "aria-label": say("match-all-games") }, icon("back"));
    const bar = h(
      "header.bar",
      {},
      back,
      this.#heading,
      this.#chat.element,
      this.#company.element,
      this.#notice.element,
    );
    fill(page, h("div.match", {}, bar, this.#banner, this.#body));
    this.#seenBefore = seat.seq;
    // The first record is the starter's own joining, which is no news to them.
    this.#heard = Math.max(seat.since === 1 ? 1 : 0, seat.seq - MOST_ENTRIES);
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
    fill(this.#heading, title);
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
      playAgain: () => this.#playAgain(),
    };
    this.#kindPage = (kinds.get(welcome.kind)?.default ?? plainPage)(table);
    this.#body.replaceWith(this.#kindPage.element);
    this.#heading.after(...(this.#kindPage.barButtons ?? []));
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
    if (this.#heard === since) this.#transcript.narrate(opening, openingView);
  }

  async #playAgain() {
    if (this.#isStartingAgain) return;
    this.#isStartingAgain = true;
    this.#notice.remark(say("home-starting"));
    const { game, token } = this.#seat;
    const optionsFor = kinds.get(this.#welcome.kind)?.optionsToPlayAgain ?? ((options) => options);
    try {
      const seat = await startMatch(game, optionsFor(this.#seat.options, this.#view), { again: token });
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
    if (isFirst) this.#open(message);
    this.#draw(message.view, message);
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
    this.#kindPage.element.inert = false;
    this.#notice.isOffline = false;
    fill(this.#banner, !isKept(this.#seat) && say("match-no-storage"));
  }

  events(message) {
    const isOwn = message.player === this.#welcome.player;
    this.#heard = message.seq;
    this.#kindPage.hear?.(message);
    this.#transcript.add(message, isOwn);
    this.#tellOpeningIfDue();
    this.#chat.hear(message, !isOwn && message.seq > this.#seenBefore);
    if (message.seq >= this.#welcome.seq) this.#transcript.quiet = false;
    if (message.view) this.#draw(message.view, message);
    else if (message.seq >= this.#welcome.seq) updateSeat(this.#seat, { seq: message.seq, at: message.at });
  }

  presence(message) {
    this.#company.presence(message);
    this.#chat.element.hidden = this.#welcome.role !== "player" || !(message.players?.length > 1);
  }

  waiting(moves) {
    this.#notice.showWaiting(moves);
    this.#chat.showWaiting(moves);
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
    fill(this.#banner, h("span", {}, sayError(error)), retry);
  }
}
