// A seat in a match, which outlasts any number of connections. Each command is applied once, and each record is
// heard once and in order.

import { Link } from "./link.js";

const RETRY_MS = [100, 250, 500, 1000, 2000, 3000];
const PASSING = ["storage", "shutting-down", "server-full", "too-slow", "timeout"];

/**
 * The listener has `welcome(message)`, `events(message)`, `presence(message)`, `refused(error)` for a command that
 * was not recorded, `offline()`, and `ended(error)` when the seat is lost and nothing more will be tried.
 */
export class Session {
  #token;
  #listener;
  #seq;
  #link = null;
  #retry = null;
  #failures = 0;
  #seated = false;
  #player = null;
  #lastId = 0;
  // Only the first is ever on its way, so an error, which uses no id, cannot put later ones out of order.
  #pending = [];

  constructor(token, after, listener) {
    this.#token = token;
    this.#seq = after;
    this.#listener = listener;
    this.#connect();
  }

  /** `body` is `{text}` or `{command}`. Resolves to its `events` or `error`, or to null if that was lost. */
  send(body) {
    return new Promise((resolve) => {
      this.#pending.push({ body, resolve, id: null, sent: false });
      this.#flush();
    });
  }

  close() {
    clearTimeout(this.#retry);
    this.#link?.close();
    this.#seated = false;
    for (const { resolve } of this.#pending.splice(0)) resolve(null);
  }

  #connect() {
    const request = { type: "resume", token: this.#token, after: this.#seq };
    this.#link = new Link(
      request,
      (message) => this.#receive(message),
      () => this.#lost(),
    );
  }

  #lost() {
    this.#seated = false;
    this.#listener.offline();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a restarted server does not get all its players back in the same instant.
    this.#retry = setTimeout(() => this.#connect(), wait * (0.5 + Math.random()));
  }

  #flush() {
    const [next] = this.#pending;
    if (!this.#seated || !next || next.sent) return;
    Object.assign(next, { id: this.#lastId + 1, sent: true });
    this.#link.send({ type: "command", id: next.id, ...next.body });
  }

  #receive(message) {
    if (message.type === "welcome") this.#welcome(message);
    else if (message.type === "events") this.#events(message);
    else if (message.type === "error") this.#error(message);
    else if (message.type === "presence") this.#listener.presence(message);
  }

  #welcome(message) {
    this.#seated = true;
    this.#failures = 0;
    this.#player = message.player;
    this.#lastId = message.last_id;
    this.#seq = Math.min(this.#seq, message.seq);
    const [first] = this.#pending;
    if (first?.sent && first.id <= message.last_id) {
      this.#pending.shift().resolve(null); // it was recorded, and its events are among those that follow
    } else if (first) {
      first.sent = false;
    }
    this.#listener.welcome(message);
    this.#flush();
  }

  #events(message) {
    this.#seq = message.seq;
    this.#listener.events(message);
    if (message.player === this.#player && message.id > this.#lastId) {
      this.#lastId = message.id;
      this.#answered(message);
    }
  }

  #error(message) {
    if (PASSING.includes(message.code)) {
      this.#link.lose();
    } else if (message.code === "duplicate" || message.code === "out-of-order") {
      this.#pending[0].sent = false;
      this.#link.lose(); // resuming gets the count back in step
    } else if (message.id !== undefined || (this.#seated && message.code === "bad-message")) {
      this.#listener.refused(message);
      this.#answered(message);
    } else {
      // `replaced` ends here too: if both tabs took the seat back by themselves, they would never stop.
      this.close();
      this.#listener.ended(message);
    }
  }

  #answered(message) {
    if (this.#pending[0]?.sent) this.#pending.shift().resolve(message);
    this.#flush();
  }
}
