// Usage: node clients.js PORT MATCHES SECONDS. Prints how many moves came back as a new state.
// One bare socket plays all four seats of a match, so the server sends one view for each move.
const { io } = require("socket.io-client");

const [port, matches, seconds] = process.argv.slice(2).map(Number);
const base = `http://127.0.0.1:${port}`;

async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const url = `${base}/games/stand-in/${path}`;
  return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

async function sitDown() {
  const { matchID } = await post("create", { numPlayers: 4 });
  const credentials = [];
  for (const playerID of ["0", "1", "2", "3"]) {
    const joined = await post(`${matchID}/join`, { playerID, playerName: `Client ${playerID}` });
    credentials.push(joined.playerCredentials);
  }
  const socket = io(`${base}/stand-in`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", matchID, "0", credentials[0], 4);
  const state = await new Promise((synced) => socket.once("sync", (_, sent) => synced(sent.state)));
  return { matchID, credentials, socket, state };
}

let moves = 0;

async function play({ matchID, credentials, socket, state }) {
  for (;;) {
    const playerID = state.ctx.currentPlayer;
    const payload = { type: "take", args: [state._stateID], playerID };
    payload.credentials = credentials[playerID];
    socket.emit("update", { type: "MAKE_MOVE", payload }, state._stateID, matchID, playerID);
    state = await new Promise((updated) => socket.once("update", (_, next) => updated(next)));
    moves += 1;
  }
}

async function main() {
  const tables = await Promise.all(Array.from({ length: matches }, sitDown));
  const began = performance.now();
  tables.forEach(play);
  // By the clock, so that one match that stalls can't hang the run.
  await new Promise((over) => setTimeout(over, seconds * 1000));
  console.log(JSON.stringify({ moves, seconds: (performance.now() - began) / 1000 }));
  process.exit();
}

main();
