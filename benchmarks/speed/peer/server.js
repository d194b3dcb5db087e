// Usage: node server.js PORT STATE_BYTES [DIRECTORY | POSTGRES_URL]
// With neither, matches stay in memory.
process.env.NODE_ENV = "production";
const { PostgresStore } = require("bgio-postgres");
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const [port, stateBytes, where] = process.argv.slice(2);

// Every two minutes node-persist reads all its files, to find those that have expired. If it reads
// one that is being written, the server dies. Nothing expires here.
class Files extends FlatFile {
  async connect() {
    await super.connect();
    this.games.stopExpiredKeysInterval();
  }
}

function store() {
  // Sequelize would print each query.
  if (where?.startsWith("postgres://")) return new PostgresStore(where, { logging: false });
  return where && new Files({ dir: where });
}

const server = Server({
  games: [require("./game")(Number(stateBytes))],
  origins: [Origins.LOCALHOST],
  db: store(),
});
server.router.get("/healthz", (context) => (context.body = "ok"));
server.run({ port: { host: "127.0.0.1", port: Number(port) } });
