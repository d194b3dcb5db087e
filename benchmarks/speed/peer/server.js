// Usage: node server.js PORT STATE_BYTES [DIRECTORY]. With no directory, matches stay in memory.
process.env.NODE_ENV = "production";
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const [port, stateBytes, dir] = process.argv.slice(2);
const server = Server({
  games: [require("./game")(Number(stateBytes))],
  origins: [Origins.LOCALHOST],
  db: dir ? new FlatFile({ dir }) : undefined,
});
server.router.get("/healthz", (context) => (context.body = "ok"));
server.run({ port: { host: "127.0.0.1", port: Number(port) } });
