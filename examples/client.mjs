// A client for Node, with no packages. If the server goes away it resumes, and each command still counts exactly once.
import net from "node:net";
import readline from "node:readline";

const FIELDS = new Map([["start", "game"], ["join", "invite"], ["resume", "token"]]);
const UNSAFE = /[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g; // what a terminal would obey
const FINAL = ["replaced", "locked", "unloadable", "too-large"]; // errors after which resuming would not help
const RETRY_MS = 500;
const MAX_RETRIES = 120;

const [address = "", how, what, name] = process.argv.slice(2);
const [, host, port] = address.match(/^(.+):(\d{1,5})$/) ?? [];

const typed = []; // lines not yet answered. The first is in flight, as command number lastId + 1
let server, seat, seq, lastId;
let seated = false;
let typingOver = false;
let retries = 0;

const say = (text) => console.log("%s\n", text.replace(UNSAFE, "\ufffd"));
const send = (message) => server.write(JSON.stringify(message) + "\n");

function fail(why) {
  console.error("%s", why.replace(UNSAFE, "\ufffd"));
  process.exit(1);
}

function sendNext() {
  if (!seated) return;
  if (typed.length) send({ type: "command", id: lastId + 1, text: typed[0] });
  else if (typingOver) send({ type: "ping" }); // its pong comes after any catching up
}

function onWelcome(welcome) {
  if (!seat) {
    const invites = Object.entries(welcome.invites ?? {}).map(([role, invite]) => `\nInvite to ${role}: ${invite}`);
    say(`${welcome.title}\nToken to resume: ${welcome.token}${invites.join("")}\n\n${welcome.text}`);
  }
  if (!seat || welcome.rewound) seq = welcome.seq;
  if (seat && welcome.last_id > lastId) typed.shift(); // it was recorded, and its answer comes with the catching up
  [seat, lastId, seated, retries] = [welcome, welcome.last_id, true, 0];
  sendNext();
}

function onEvents(message) {
  seq = message.seq;
  const isMine = message.player === seat.player;
  say((message.player && !isMine ? `[${message.name}: ${message.action}]\n` : "") + message.text);
  if (isMine && message.id > lastId) {
    lastId = message.id;
    typed.shift();
    sendNext();
  }
}

function onError(error) {
  if (FINAL.includes(error.code) || !seat || error.code === "bad-token") fail(error.message);
  say(error.message);
  if (error.id && !["storage", "shutting-down"].includes(error.code)) {
    typed.shift(); // nothing was recorded, so the next command takes the same id
    sendNext();
  }
}

function connect() {
  server = net.connect(Number(port), host);
  if (seat) send({ type: "resume", protocol: 1, token: seat.token, after: seq });
  else send({ type: how, protocol: 1, name, [FIELDS.get(how)]: what });
  let unread = "";
  server.setEncoding("utf8").on("data", (chunk) => {
    const lines = (unread + chunk).split("\n");
    unread = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.type === "welcome") onWelcome(message);
      else if (message.type === "events") onEvents(message);
      else if (message.type === "error") onError(message);
      else if (message.type === "pong") server.removeAllListeners("close").destroy();
    }
  });
  server.on("error", (error) => seat || fail(`${address}: ${error.message}`));
  server.on("close", () => {
    if (!seat || ++retries > MAX_RETRIES) fail("The server closed the connection.");
    if (seated) say("The server has gone. Waiting for it to come back.");
    seated = false;
    setTimeout(connect, RETRY_MS);
  });
}

if (!host || port > 65535 || !FIELDS.has(how) || !what) {
  fail("Usage: node client.mjs HOST:PORT (start GAME | join INVITE | resume TOKEN) [NAME]");
}
connect();
readline
  .createInterface({ input: process.stdin, terminal: false })
  .on("line", (line) => line.trim() && typed.push(line.trim()) === 1 && sendNext())
  .on("close", () => {
    typingOver = true;
    if (!typed.length) sendNext();
  });
