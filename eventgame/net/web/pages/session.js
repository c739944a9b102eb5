// A seat in a match, which outlasts any number of connections and pages. Each move is applied once, and each record is
// heard once and in order.
//
// A move gets its id as soon as it is made, and is stored with it. So whichever page next holds the seat can tell from
// the welcome's `last_id` whether the move was recorded.

import { Link } from "./link.js";
import { keepMoves, keptMoves, seatId } from "./shelf.js";

const RETRY_MS = [100, 250, 500, 1000, 2000, 3000];
const PASSING = ["storage", "shutting-down", "server-full", "too-slow", "timeout"];

/**
 * The listener has `welcome(message)`, `events(message)`, `presence(message)`, `refused(error)` for a move that was not
 * recorded, `offline()`, and `ended(error)` when the seat is lost and nothing more will be tried. It also has
 * `waiting(moves)`, called when those change, `isStale(move)`, asked just before one is sent, and `dropped(move)`,
 * which returns the answer to one that never will be. For a contest it has `contest(message)`, `notice(message)`, and
 * `moved(welcome)` when the host has put the player in another team, which ends the session. In an exported game
 * it has `storage(message)`, which says whether the browser is keeping the log.
 */
export class Session {
  /** Those with no answer yet. Only the first is ever on its way, so an error cannot put later ones out of order. */
  moves;
  #seat;
  #listener;
  #seq;
  #link = null;
  #retry = null;
  #failures = 0;
  #seated = false;
  #isClosed = false;
  #isMoved = false;
  #player = null;
  #lastId = 0;
  #resolvers = new Map(); // by move
  #recorded = null; // a move whose answer was lost, and the record by which catching up will have told it again

  constructor(seat, after, listener) {
    this.#seat = seat;
    this.#seq = after;
    this.#listener = listener;
    this.moves = keptMoves(seat);
    this.#lastId = (this.moves[0]?.id ?? 1) - 1;
    this.#connect();
  }

  /**
   * A move is plain data, whose `body` is `{text}`, `{command}` or `{chat}`. Resolves to its `events` or `error`, or to
   * null if the session is closed first. The move is then still kept, for the next session.
   */
  send(move) {
    if (this.#isClosed) return Promise.resolve(null);
    return new Promise((resolve) => {
      this.#resolvers.set(move, resolve);
      this.moves.push(move);
      this.#flush();
    });
  }

  /** Stop or start the countdown of a match outside any contest. It is not a move, so it never waits to be sent. */
  pause(paused) {
    if (this.#seated) this.#link.send({ type: "pause", paused });
  }

  close() {
    clearTimeout(this.#retry);
    this.#link?.close();
    this.#seated = false;
    this.#isClosed = true;
    for (const move of this.#resolvers.keys()) this.#resolve(move, null);
  }

  #connect() {
    const request = { type: "resume", token: this.#seat.token, after: this.#isMoved ? undefined : this.#seq };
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
    if (this.#isClosed) return;
    const canSendNext = () => this.#seated && this.moves.length > 0 && !this.moves[0].sent;
    while (canSendNext() && this.#listener.isStale(this.moves[0])) this.#drop(this.moves.shift());
    for (const [place, move] of this.moves.entries()) move.id = this.#lastId + 1 + place;
    const next = canSendNext() && Object.assign(this.moves[0], { sent: true });
    keepMoves(this.#seat, this.moves);
    if (next) this.#link.sendMove({ type: "command", id: next.id, ...next.body });
    this.#listener.waiting(this.moves);
  }

  #receive(message) {
    if (message.type === "welcome") this.#welcome(message);
    else if (message.type === "events") this.#events(message);
    else if (message.type === "error") this.#error(message);
    else if (message.type === "presence") this.#listener.presence(message);
    else if (message.type === "contest") this.#listener.contest(message);
    else if (message.type === "notice") this.#listener.notice(message);
    else if (message.type === "storage") this.#listener.storage(message);
  }

  #welcome(message) {
    if (seatId(message) !== this.#seat.id) {
      this.close();
      this.#listener.moved(message);
      return;
    }
    this.#isMoved = false;
    this.#failures = 0;
    this.#player = message.player;
    this.#lastId = message.last_id;
    this.#seq = Math.min(this.#seq, message.seq);
    const past = this.moves.filter((move) => move.id <= message.last_id);
    this.moves = this.moves.filter((move) => !past.includes(move));
    for (const move of this.moves) move.sent = false;
    this.#seated = true;
    this.#listener.welcome(message);
    for (const move of past) {
      if (!move.sent)
        this.#drop(move); // the seat has been played from somewhere else since
      else if (this.#seq < message.seq) this.#recorded = { move, by: message.seq };
      else this.#resolve(move, null);
    }
    this.#flush();
  }

  #events(message) {
    this.#seq = message.seq;
    this.#listener.events(message);
    const isOwn = message.player === this.#player;
    const isRecorded = isOwn && message.id === this.#recorded?.move.id;
    if (isRecorded || message.seq >= this.#recorded?.by) {
      this.#resolve(this.#recorded.move, isRecorded ? message : null);
      this.#recorded = null;
    }
    if (isOwn && message.id > this.#lastId) {
      this.#lastId = message.id;
      this.#answered(message);
    }
  }

  #error(message) {
    if (message.code === "moved" && !this.#isMoved) {
      this.#isMoved = true;
      this.#link.lose();
    } else if (PASSING.includes(message.code)) {
      this.#link.lose();
    } else if (message.code === "duplicate" || message.code === "out-of-order") {
      // Resuming gets the count back in step. There is no need if the move's first copy has been answered since.
      if (message.id === this.moves[0]?.id) this.#link.lose();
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
    if (this.moves[0]?.sent) this.#resolve(this.moves.shift(), message);
    this.#flush();
  }

  #drop(move) {
    this.#resolve(move, this.#listener.dropped(move));
  }

  #resolve(move, answer) {
    this.#resolvers.get(move)?.(answer);
    this.#resolvers.delete(move);
  }
}
