// Takes the place of the server's `link.js`. Requests go to the engine in this browser, and each record is stored
// before it is shown.

import { picturesOfSaves } from "./addresses.js";
import { callEngine } from "./engine.js";
import { game } from "./game.js";
import { say } from "./labels.js";
import { Conflict, append, deleteLog, isStored, readLog } from "./logs.js";

const PROTOCOL = 1;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const ID = game.listing.id;

// Tells other tabs which match this one has taken up, so that they stop before a move of theirs is refused.
const tabs = new BroadcastChannel("eventgame.seats");
let queue = Promise.resolve();
let seated = null; // the link whose match the engine holds

/** The engine holds one match, so all work is done in turn. */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

function errorFor(error) {
  if (error instanceof Conflict) return { type: "error", code: "replaced", message: "" };
  console.error(error);
  const isFolder = location.protocol === "file:" && !game.isOneFile;
  return { type: "error", code: "no-engine", message: say(isFolder ? "export-needs-host" : "export-not-loaded") };
}

/** Call the engine, store what it recorded, and give its answer. */
async function record(method, ...values) {
  const answer = await callEngine(method, ...values);
  if (answer.frames.length) await append(ID, answer.match, answer.frames);
  for (const [name, address] of Object.entries(answer.pictures)) picturesOfSaves.set(`pictures/${name}`, address);
  return { ...answer, messages: answer.messages.map((text) => JSON.parse(text)) };
}

/** A seat in a match. Its `request` is a `resume`. */
export class Link {
  #match;
  #onMessage;
  #onLost;
  #timer;
  #isClosed = false;
  #wasStored = true;

  constructor(request, onMessage, onLost) {
    this.#match = request.token;
    this.#onMessage = onMessage;
    this.#onLost = onLost;
    this.#work(async () => {
      seated = this;
      tabs.postMessage(this.#match);
      const frames = await readLog(ID, this.#match);
      if (!frames.length) return { messages: [{ type: "error", code: "no-save", message: say("saves-gone") }] };
      const log = new Uint8Array(await new Blob(frames).arrayBuffer());
      return record("receive", JSON.stringify({ protocol: PROTOCOL, ...request }), log);
    });
  }

  send(message) {
    this.#work(() => record("receive", JSON.stringify(message)));
  }

  sendMove(message) {
    this.send(message);
  }

  close() {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    inTurn(async () => {
      if (seated !== this) return;
      seated = null;
      await record("leave");
    });
  }

  lose() {
    this.close();
    this.#onLost();
  }

  giveWay(match) {
    if (match === this.#match) this.#work(() => Promise.reject(new Conflict()));
  }

  #work(getAnswer) {
    inTurn(async () => {
      if (this.#isClosed) return;
      const answer = await getAnswer().catch((error) => ({ messages: [errorFor(error)] }));
      if (answer.messages.some(({ type, id }) => type === "error" && id === undefined)) seated = null;
      else this.#carryOn(answer);
      for (const message of answer.messages) if (!this.#isClosed) this.#onMessage(message);
    }).catch(reportError);
  }

  #carryOn({ messages, due_at: dueAt }) {
    clearTimeout(this.#timer);
    const tick = () => this.#work(() => record("tick"));
    if (dueAt !== undefined) this.#timer = setTimeout(tick, Math.min(dueAt - Date.now(), LONGEST_TIMER_MS));
    const works = isStored(this.#match);
    if (works !== this.#wasStored) messages.push({ type: "storage", works });
    this.#wasStored = works;
  }
}

tabs.onmessage = ({ data }) => seated?.giveWay(data);

async function answerTo(method, value) {
  const { messages } = await inTurn(() => record(method, value)).catch((error) => ({ messages: [errorFor(error)] }));
  if (messages[0].type === "error") throw new Error(messages[0].message, { cause: messages[0] });
  // One person plays, so the lists of saves name nobody.
  return { ...messages[0], players: [{ player: messages[0].player, name: "" }] };
}

/** One request that needs no seat. Rejects with an `Error` in the player's words. */
export async function ask(request) {
  if (request.type === "games") return { type: "games", games: [game.listing] };
  return answerTo("receive", JSON.stringify({ protocol: PROTOCOL, ...request }));
}

/** Delete a match's log. A tab that has it open is stopped, or its next move would store the log again. */
export function deleteMatch(match) {
  tabs.postMessage(match);
  return deleteLog(ID, match);
}

/** Make a new match from the bytes of a log. Gives its welcome, or rejects as `ask` does. */
export function adopt(log) {
  return answerTo("adopt", log);
}
