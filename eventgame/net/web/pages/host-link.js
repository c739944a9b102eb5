// The connection of a console or a projector. It asks one question over and over, and reconnects by itself.
//
// The server answers in order, and only one request is on its way at a time, so each answer is that of the first in the
// queue. Nothing is kept across a lost connection: a host's action is never sent twice, nor later than it was meant.

import { Link } from "./link.js";

const POLL_MS = 500;
const RETRY_MS = [250, 500, 1000, 2000];
const NOT_SENT = "The server cannot be reached, so that was not done.";
const UNANSWERED = "The connection was lost. Check whether that was done before you try again.";

/**
 * The listener has `answer(message)` for each answer to `question`, `away(error)` when the server is lost (with no
 * error) or cannot answer, and `gone()` when the key opens nothing. After that, or once `signal` aborts, nothing is tried.
 */
export class HostLink {
  #question;
  #listener;
  #link = null;
  #isOpen = false;
  #queue = [];
  #timer = null;
  #failures = 0;

  constructor(question, listener, signal) {
    this.#question = question;
    this.#listener = listener;
    signal.addEventListener("abort", () => this.close());
    this.#connect();
  }

  /** Resolves to the answer, or rejects with an `Error` whose message is for the host. `isSlow` allows it longer. */
  ask(request, { isSlow = false } = {}) {
    return new Promise((resolve, reject) => {
      if (!this.#isOpen) return reject(new Error(NOT_SENT));
      const onAnswer = (message) => (message.type === "error" ? reject(new Error(message.message)) : resolve(message));
      this.#enqueue({ request, isSlow, onAnswer, reject });
    });
  }

  close() {
    clearTimeout(this.#timer);
    this.#link.close();
    this.#isOpen = false;
    for (const [place, { reject }] of this.#queue.splice(0).entries()) reject?.(new Error(place ? NOT_SENT : UNANSWERED));
  }

  #connect() {
    const onLost = () => {
      this.close();
      this.#timer = setTimeout(() => this.#connect(), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
      this.#listener.away();
    };
    this.#link = new Link({ type: "ping" }, (message) => this.#receive(message), onLost);
  }

  #receive(message) {
    if (message.type !== "pong") {
      const asked = this.#queue.shift();
      this.#sendFirst();
      asked?.onAnswer(message);
    } else if (!this.#isOpen) {
      this.#isOpen = true;
      this.#poll();
    }
  }

  #poll() {
    this.#enqueue({ request: this.#question, onAnswer: (message) => this.#polled(message) });
  }

  #polled(message) {
    this.#timer = setTimeout(() => this.#poll(), POLL_MS);
    if (message.type !== "error") {
      this.#failures = 0;
      this.#listener.answer(message);
    } else if (message.code === "bad-token") {
      this.close();
      this.#listener.gone();
    } else {
      this.#listener.away(message);
    }
  }

  #enqueue(entry) {
    if (this.#queue.push(entry) === 1) this.#sendFirst();
  }

  #sendFirst() {
    const [first] = this.#queue;
    if (first?.isSlow) this.#link.send(first.request);
    else if (first) this.#link.sendMove(first.request);
  }
}
