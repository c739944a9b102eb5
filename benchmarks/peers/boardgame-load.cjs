// Usage: node boardgame-load.cjs PORT MATCHES MOVES. Prints moves a second, and each time of the first match.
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
  const times = [];
  for (let move = 0; move < moves; move++) {
    const began = performance.now();
    const action = { type: "MAKE_MOVE", payload: { type: "go", args: [move % 5], playerID: "0" } };
    socket.emit("update", action, state._stateID, match, "0");
    [, state] = await next(socket, "update");
    times.push((performance.now() - began) / 1000);
  }
  if (state.G.steps !== moves) throw new Error("a move was lost");
  return times;
}

(async () => {
  setTimeout(() => process.exit(1), 300_000);
  const players = [];
  for (let number = 0; number < matches; number++) players.push(await open(number));
  const began = performance.now();
  const [times] = await Promise.all(players.map(play));
  const rate = (matches * moves) / ((performance.now() - began) / 1000);
  process.stdout.write(JSON.stringify({ rate, times }), () => process.exit(0));
})();
