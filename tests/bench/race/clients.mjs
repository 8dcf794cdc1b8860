// Each server's protocol, as little of it as a game needs.
//
// `table(number)` seats two players, who each have `move(column, ply)` and `leave()`, and whose
// `onMove` is called for the other's moves. `watch(table, onMove)` adds a spectator.

import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import WebSocket from "ws";

export function clientsOf(kind, port) {
  const agent = new http.Agent({ keepAlive: true });
  const server = {
    port,
    socket: (path) => new WebSocket(`ws://127.0.0.1:${port}${path}`, { perMessageDeflate: false }),
    async post(path, body) {
      const request = http.request({ host: "127.0.0.1", port, path, agent, method: "POST", headers: { "content-type": "application/json" } });
      const [response] = await once(request.end(JSON.stringify(body)), "response");
      return JSON.parse(Buffer.concat(await response.toArray()));
    },
  };
  return { websocket: gamesrv, telnet: gamesrv, colyseus, boardgameio }[kind](server, kind);
}

function gamesrv(server, kind) {
  const pairs = [];
  let names = 0;

  async function connect(onLine) {
    if (kind === "websocket") {
      const socket = server.socket("/ws").on("message", (data) => onLine(String(data)));
      await once(socket, "open");
      return (line) => socket.send(line);
    }
    let rest = "";
    const socket = net.connect({ host: "127.0.0.1", port: server.port, noDelay: true }).on("data", (data) => {
      const lines = (rest + data).split("\r\n");
      rest = lines.pop();
      lines.forEach(onLine);
    });
    return (line) => socket.write(`${line}\n`);
  }

  async function logIn() {
    const waiting = [];
    const player = { leave() {} };
    const send = await connect((line) => {
      if (line === "PING") send("PONG");
      else if (line.startsWith("EVT")) line.includes(" game.action ") && player.onMove();
      else if (line.startsWith("RES m OK")) return;
      else if (line.startsWith("RES 1 OK")) waiting.shift()(JSON.parse(line.slice(9)));
      else throw new Error(line);
    });
    player.ask = (request) => new Promise((resolve) => waiting.push(resolve) && send(`REQ 1 ${request}`));
    player.move = (column) => send(`REQ m ${player.match} game.action {"type":"move","move":${column}}`);
    await player.ask(`session.login {"player":"p${++names}"}`);
    return player;
  }

  return {
    // Its players stay connected from one game to the next.
    async table(number) {
      const [first, second] = (pairs[number] ??= [await logIn(), await logIn()]);
      const { match } = await first.ask('lobby.create {"game":"connect4"}');
      first.match = second.match = match;
      await second.ask(`${match} lobby.join`);
      await Promise.all([first, second].map((player) => player.ask(`${match} lobby.ready`)));
      return [first, second];
    },
    async watch([{ match }], onMove, again) {
      const spectator = again ?? Object.assign(await logIn(), { onMove });
      await spectator.ask(`${match} game.watch`);
      return spectator;
    },
  };
}

function colyseus(server) {
  const [JOINED, LEAVE, DATA] = [10, 12, 13];
  const MOVE = [DATA, 0xa4, ...Buffer.from("move")];

  function enter({ processId, roomId, sessionId }, seat) {
    const socket = server.socket(`/${processId}/${roomId}?sessionId=${sessionId}`);
    const player = {
      roomId,
      move: (column) => socket.send(Buffer.from([...MOVE, column])),
      leave: () => (socket.send(Buffer.from([LEAVE])), once(socket, "close")),
    };
    return new Promise((resolve) =>
      socket.on("message", (data) => {
        if (data[0] === JOINED) socket.send(Buffer.from([JOINED]), () => resolve(player));
        else if (data[0] !== DATA) return;
        else if (data.includes("illegal")) throw new Error("Colyseus refused a move");
        else if (data[data.indexOf("seat") + 4] !== seat) player.onMove();
      }),
    );
  }
  const join = async ({ roomId }, seat) => enter(await server.post(`/matchmake/joinById/${roomId}`, {}), seat);

  return {
    async table() {
      const first = await enter(await server.post("/matchmake/create/connect4", {}), 0);
      return [first, await join(first, 1)];
    },
    async watch([first], onMove, again) {
      await again?.leave();
      return Object.assign(await join(first), { onMove });
    },
  };
}

function boardgameio(server) {
  async function enter(matchID, playerID) {
    const { playerCredentials: credentials } = await server.post(`/games/connect4/${matchID}/join`, { playerID, playerName: `p${playerID}` });
    const socket = server.socket("/socket.io/?EIO=4&transport=websocket");
    const emit = (...words) => socket.send(`42/connect4,${JSON.stringify(words)}`);
    const player = {
      move: (column, ply) => emit("update", { type: "MAKE_MOVE", payload: { type: "play", args: [column], playerID, credentials } }, ply, matchID, playerID),
      leave: () => (socket.close(), once(socket, "close")),
    };
    let plies = 0;
    return new Promise((resolve) =>
      socket.on("message", (data) => {
        const text = String(data);
        if (text === "2") socket.send("3");
        else if (text.startsWith("0")) socket.send("40/connect4,");
        else if (text.startsWith("40")) emit("sync", matchID, playerID, credentials, 2);
        else if (text.includes('["sync"')) resolve(player);
        else if (text.includes('["update"') && plies++ % 2 !== Number(playerID)) player.onMove();
      }),
    );
  }
  return {
    async table() {
      const { matchID } = await server.post("/games/connect4/create", { numPlayers: 2 });
      return [await enter(matchID, "0"), await enter(matchID, "1")];
    },
  };
}
