// One WebSocket to the server.

import { say, sayError } from "./labels.js";

const PROTOCOL = 1;
// After this much silence a link pings, and after as much again it takes the connection for dead.
const QUIET_MS = 20_000;
// A move is answered in milliseconds. If one is not, a new connection is the best hope, and costs little.
const MOVE_ANSWER_MS = 10_000;
// An answer may wait for a long log to load, or for the proof that a save can be carried.
const FIRST_ANSWER_MS = 180_000;

/** Sends `request` once it is open. `onLost` is called at most once, and never after `close`. */
export class Link {
  #socket;
  #onLost;
  #timer;

  constructor(request, onMessage, onLost) {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#onLost = onLost;
    this.#socket = new WebSocket(address);
    this.#giveUpAfter(QUIET_MS);
    this.#socket.onopen = () => {
      this.send({ protocol: PROTOCOL, ...request });
      this.#giveUpAfter(FIRST_ANSWER_MS);
    };
    this.#socket.onmessage = (event) => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#ping(), QUIET_MS);
      onMessage(JSON.parse(event.data));
    };
    this.#socket.onclose = () => this.lose();
  }

  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Send a message, and take the connection for dead unless something soon comes back. */
  sendMove(message) {
    this.send(message);
    this.#giveUpAfter(MOVE_ANSWER_MS);
  }

  close() {
    clearTimeout(this.#timer);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  lose() {
    this.close();
    this.#onLost();
  }

  #ping() {
    this.send({ type: "ping" });
    this.#giveUpAfter(QUIET_MS);
  }

  #giveUpAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.lose(), milliseconds);
  }
}

/** One request on a link of its own. Rejects with an `Error` in the player's words, whose `cause` is any `error`. */
export function ask(request) {
  return new Promise((resolve, reject) => {
    const link = new Link(
      request,
      (message) => {
        link.close();
        if (message.type === "error") reject(new Error(sayError(message), { cause: message }));
        else resolve(message);
      },
      () => reject(new Error(say("page-unreachable"))),
    );
  });
}
