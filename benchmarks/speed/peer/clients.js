// Usage: node clients.js PORT MATCHES. Prints an empty line once it plays. For each line of input
// it then prints how many moves have come back as a new state in each match.
// One bare socket plays all four seats of a match, so the server sends one view for each move.
const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const [port, matches] = process.argv.slice(2).map(Number);
const base = `http://127.0.0.1:${port}`;

async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const url = `${base}/games/stand-in/${path}`;
  const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${path} got ${answer.status}: ${await answer.text()}`);
  return answer.json();
}

async function sitDown() {
  const { matchID } = await post("create", { numPlayers: 4 });
  const credentials = [];
  for (const playerID of ["0", "1", "2", "3"]) {
    const joined = await post(`${matchID}/join`, { playerID, playerName: `Client ${playerID}` });
    credentials.push(joined.playerCredentials);
  }
  const socket = io(`${base}/stand-in`, { transports: ["websocket"], forceNew: true });
  for (const event of ["connect_error", "disconnect"]) {
    socket.on(event, (cause) => {
      throw new Error(`A socket had ${event}: ${cause}`);
    });
  }
  socket.emit("sync", matchID, "0", credentials[0], 4);
  const state = await new Promise((synced) => socket.once("sync", (_, sent) => synced(sent.state)));
  return { matchID, credentials, socket, state };
}

async function play(table) {
  const { matchID, credentials, socket } = table;
  for (;;) {
    const { ctx, _stateID } = table.state;
    const playerID = ctx.currentPlayer;
    const payload = { type: "take", args: [_stateID], playerID, credentials: credentials[playerID] };
    socket.emit("update", { type: "MAKE_MOVE", payload }, _stateID, matchID, playerID);
    table.state = await new Promise((updated) => socket.once("update", (_, next) => updated(next)));
  }
}

async function main() {
  const tables = await Promise.all(Array.from({ length: matches }, sitDown));
  tables.forEach(play);
  console.log();
  createInterface({ input: process.stdin })
    .on("line", () => console.log(JSON.stringify(tables.map((table) => table.state.G.played))))
    .on("close", () => process.exit());
}

main();
