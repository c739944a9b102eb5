// boardgame.io with a game of one small move. Prints its port.
// Usage: node boardgame-server.cjs undo|no-undo [DIRECTORY]
const { Server, FlatFile } = require("boardgame.io/server");

const [undo, dir] = process.argv.slice(2);
const game = {
  name: "rooms",
  setup: () => ({ room: 0, steps: 0 }),
  moves: {
    go: ({ G }, room) => {
      G.room = room;
      G.steps += 1;
    },
  },
  disableUndo: undo === "no-undo", // by default, every move also copies a growing stack of states
};
const server = Server({ games: [game], origins: [], db: dir ? new FlatFile({ dir, logging: false }) : undefined });

// Its own `run` binds every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
// Its file store sometimes reads a file that it is still writing, and that would end the process.
process.on("unhandledRejection", () => {});
console.log = console.error = () => {};
server.run(0).then(({ appServer }) => process.stdout.write(`${appServer.address().port}\n`));
