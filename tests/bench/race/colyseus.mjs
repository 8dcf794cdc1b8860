// Connect four on Colyseus: node colyseus.mjs PORT messages|state
// With messages it has no state and no timer for patches, which is its fastest form.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { emptyBoard, play } from "./connect4.mjs";

const [port, form] = process.argv.slice(2);
const Position = schema({ board: t.array("uint8"), plies: t.uint8() }, "Position");

class Connect4 extends Room {
  onCreate() {
    const start = { board: emptyBoard(), plies: 0 };
    if (form === "state") this.state = new Position(start);
    else this.patchRate = null;
    const position = form === "state" ? this.state : start;
    let isOver = false;
    this.onMessage("move", (client, column) => {
      const seat = position.plies % 2;
      // All after the first two are spectators.
      const result = isOver || client !== this.clients[seat] ? "illegal" : play(position.board, column, seat);
      if (result === "illegal") return client.send("illegal");
      isOver = ++position.plies === position.board.length || result === "won";
      this.broadcast("move", { seat, column, isOver });
    });
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 60_000 }), greet: false });
server.define("connect4", Connect4);
await server.listen(Number(port), "127.0.0.1");
