// Usage: node boardgame-load.cjs PORT MATCHES MOVES. Prints moves a second.
// It speaks the socket protocol directly, so that no client-side reducer is measured.
const { io } = require("socket.io-client");

const [port, matches, moves] = process.argv.slice(2).map(Number);
const next = (socket, event) => new Promise((resolve) => socket.once(event, (...args) => resolve(args)));

async function open(number) {
  const socket = io(`http://127.0.0.1:${port}/rooms`, { transports: ["websocket"], forceNew: true });
  const match = `${process.pid}-${number}`;
  socket.emit("sync", match, "0", undefined, 1);
  const [, { state }] = await next(socket, "sync");
  return { socket, match, state };
}

async function play({ socket, match, state }) {
  for (let move = 0; move < moves; move++) {
    const action = { type: "MAKE_MOVE", payload: { type: "go", args: [move % 5], playerID: "0" } };
    const send = () => socket.emit("update", action, state._stateID, match, "0");
    const again = setInterval(send, 1000); // it answers before it has stored, and drops a move that comes too soon
    send();
    [, state] = await next(socket, "update");
    clearInterval(again);
  }
  if (state.G.steps !== moves) throw new Error("a move was lost");
}

(async () => {
  setTimeout(() => process.exit(1), 120_000);
  const players = [];
  for (let number = 0; number < matches; number++) players.push(await open(number));
  const began = performance.now();
  await Promise.all(players.map(play));
  const rate = (matches * moves) / ((performance.now() - began) / 1000);
  process.stdout.write(`${rate}`, () => process.exit(0));
})();
