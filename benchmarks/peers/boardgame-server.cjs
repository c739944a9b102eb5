// boardgame.io with a game of one small move. Usage: node boardgame-server.cjs [DIRECTORY]. Prints its port.
const { Server, FlatFile } = require("boardgame.io/server");

const game = {
  name: "rooms",
  setup: () => ({ room: 0, steps: 0 }),
  moves: {
    go: ({ G }, room) => {
      G.room = room;
      G.steps += 1;
    },
  },
  disableUndo: true, // or every move would also copy a growing stack of states
};
const dir = process.argv[2];
const server = Server({ games: [game], origins: [], db: dir ? new FlatFile({ dir, logging: false }) : undefined });

// Its own `run` binds every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
// Its file store sometimes reads a file that it is still writing, and that would end the process.
process.on("unhandledRejection", () => {});
console.log = console.error = () => {};
server.run(0).then(({ appServer }) => process.stdout.write(`${appServer.address().port}\n`));
