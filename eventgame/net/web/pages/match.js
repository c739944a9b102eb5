// The frame round every match: its heading, who is there, and the state of the connection.
//
// A kind's page is a function of a `table` that returns `{element, draw(view, message), progress(view), barButtons}`.

import { Company } from "./company.js";
import { button, fill, h, icon } from "./dom.js";
import { startMatch } from "./home.js";
import { kinds } from "./kinds.js";
import { say, sayError, useLanguage } from "./labels.js";
import { Session } from "./session.js";
import { isKept, updateSeat } from "./shelf.js";
import { Transcript, commandLine } from "./transcript.js";

// How many records are told again after a reload.
const RECALLED = 200;

function plainPage(table) {
  return { element: h("main.plain", {}, table.transcript.element, table.commandLine), draw() {} };
}

export function showMatch(page, seat, signal) {
  useLanguage(seat.language, seat.labels);
  const match = new Match(page, seat, signal);
  signal.addEventListener("abort", () => match.close());
}

class Match {
  #seat;
  #signal;
  #session;
  #kindPage = null;
  #company = new Company();
  #transcript = new Transcript();
  #heading = h("h1", { tabindex: -1 });
  #banner = h("div.banner", { role: "status" });
  #body = h("main.waiting", {}, say("match-opening"));
  #heard; // the last record in the transcript
  #welcome = null;

  constructor(page, seat, signal) {
    this.#seat = seat;
    this.#signal = signal;
    this.#name(seat.title);
    const back = h("a.button.quiet.square", { href: "#", "aria-label": say("match-all-games") }, icon("back"));
    const bar = h("header.bar", {}, back, this.#heading, this.#company.element);
    fill(page, h("div.match", {}, bar, this.#banner, this.#body));
    this.#heard = Math.max(seat.since, seat.seq - RECALLED);
    this.#connect();
  }

  close() {
    this.#session.close();
  }

  #connect() {
    this.#session = new Session(this.#seat.token, this.#heard, this);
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
      commandLine: isPlayer
        ? commandLine((text) => this.#session.send({ text }))
        : h("p.watching", {}, say("match-watching")),
      send: (command) => this.#session.send({ command }),
      type: (text) => this.#session.send({ text }),
      playAgain: () => this.#playAgain(),
    };
    this.#kindPage = (kinds.get(welcome.kind)?.default ?? plainPage)(table);
    this.#body.replaceWith(this.#kindPage.element);
    this.#heading.after(...(this.#kindPage.barButtons ?? []));
  }

  #tellOpening({ seq, view }) {
    const { since, opening } = this.#seat;
    if (this.#heard === since) this.#transcript.narrate(opening, seq === since ? view : undefined);
    else this.#transcript.note(say("match-earlier-moves"));
  }

  async #playAgain() {
    const again = kinds.get(this.#welcome.kind)?.optionsToPlayAgain ?? ((options) => options);
    try {
      const seat = await startMatch(this.#seat.game, again(this.#seat.options));
      if (!this.#signal.aborted) location.assign(`#seat=${seat.id}`);
    } catch (error) {
      this.#transcript.note(error.message, "trouble");
    }
  }

  #draw(view, message) {
    this.#kindPage.draw(view, message);
    updateSeat(this.#seat, { seq: message.seq, title: this.#welcome.title, progress: this.#kindPage.progress?.(view) });
  }

  // As the session's listener.

  welcome(message) {
    const isFirst = this.#welcome === null;
    this.#welcome = message;
    updateSeat(this.#seat, { language: message.language, labels: message.labels });
    useLanguage(message.language, message.labels);
    if (isFirst) this.#open(message);
    this.#draw(message.view, message);
    if (isFirst) this.#tellOpening(message);
    if (message.rewound) {
      this.#transcript.note(say("match-rewound"), "trouble");
      this.#transcript.narrate(message.text, message.view);
      updateSeat(this.#seat, { since: message.seq, opening: message.text });
      this.#heard = message.seq;
    }
    this.#transcript.quiet = isFirst && this.#heard < message.seq;
    this.#name(message.title);
    this.#company.welcome(message);
    this.#kindPage.element.inert = false;
    fill(
      this.#banner,
      !isKept(this.#seat) && say("match-no-storage"),
    );
  }

  events(message) {
    this.#heard = message.seq;
    this.#transcript.add(message, message.player === this.#welcome.player);
    if (message.seq >= this.#welcome.seq) this.#transcript.quiet = false;
    if (message.view) this.#draw(message.view, message);
  }

  presence(message) {
    this.#company.presence(message);
  }

  refused(error) {
    this.#transcript.note(error.message, "trouble");
  }

  offline() {
    const text = say("match-offline");
    if (this.#banner.textContent !== text) fill(this.#banner, text);
  }

  ended(error) {
    const isReplaced = error.code === "replaced";
    const retry = button(".primary", isReplaced ? say("match-play-here") : say("page-try-again"), () => {
      fill(this.#banner, say("match-connecting"));
      this.#heading.focus();
      this.#connect();
    });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (this.#kindPage) this.#kindPage.element.inert = true;
    else fill(this.#body);
    fill(this.#banner, h("span", {}, sayError(error)), retry);
  }
}
