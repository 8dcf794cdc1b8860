// Connect four on boardgame.io, with its store in memory and no undo: node boardgameio.mjs PORT

import { createRequire } from "node:module";
import { emptyBoard, play } from "./connect4.mjs";

const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const connect4 = {
  name: "connect4",
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  setup: () => ({ board: emptyBoard(), result: "played" }),
  moves: {
    play({ G, playerID }, column) {
      G.result = play(G.board, column, Number(playerID));
      if (G.result === "illegal") return INVALID_MOVE;
    },
  },
  endIf({ G, ctx }) {
    if (G.result === "won") return { winner: ctx.currentPlayer };
    if (ctx.turn >= G.board.length && G.board.every(Boolean)) return { draw: true };
  },
};

const server = Server({ games: [connect4], origins: [] });
// It has no option for the address, and must stay on loopback.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, then) => listen(port, "127.0.0.1", then);
await server.run(Number(process.argv[2]));
