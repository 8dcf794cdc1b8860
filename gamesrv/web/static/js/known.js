// What the server has told this session, kept for whichever page needs it.

import { identity } from "./identity.js";
import { sessions, tab } from "./memory.js";
import { socket } from "./socket.js";

const CHAT_LINES = 200;

export const known = {
  /** From lobby.games, by name. */
  games: new Map(),
  /** The last lobby.update, by match. */
  rooms: new Map(),
  /** The matches in which you have a seat: game, and once it runs, turn. */
  seats: new Map(),
  /** Challenges and rematches that wait for your answer, by the new match. */
  offers: new Map(),
  /** The matches that you have only watched. Their rematches are not yours to answer. */
  watched: new Set(),
  /** By match, and under undefined for the lobby. */
  chats: new Map(),
};

export function forget(match) {
  known.seats.delete(match);
  known.offers.delete(match);
  socket.emit("known");
}

export function noteTurn({ turn }, match) {
  const seat = known.seats.get(match);
  if (!seat) return;
  seat.turn = turn;
  socket.emit("known");
}

export function startKnown() {
  socket.on("session", () => {
    for (const told of [known.rooms, known.seats, known.offers]) told.clear();
    socket.emit("known");
  });
  socket.on("known", () => tab.get("session") && sessions.note(tab.get("session"), { name: identity.name, matches: [...known.seats.keys()] }));
  socket.on("lobby.update", noteRoom);
  for (const name of ["game.start", "game.state"]) socket.on(name, noteState);
  for (const name of ["game.action", "game.event"]) socket.on(name, noteTurn);
  for (const name of ["game.over", "lobby.closed"]) socket.on(name, (_, match) => forget(match));
  socket.on("lobby.challenged", (offer, match) => noteOffer(match, offer));
  socket.on("lobby.rematch", ({ player, match }, ended) => noteOffer(match, { player, ended }));
  socket.on("lobby.chat", noteChat);
}

export async function loadGames() {
  const games = (await socket.askPages("lobby.games")).flatMap((page) => page.games);
  known.games = new Map(games.map((game) => [game.game, game]));
}

export function noteRoom(room, match) {
  known.rooms.set(match, room);
  if (room.players?.some(({ player }) => player === identity.name)) {
    known.seats.set(match, { ...known.seats.get(match), game: room.game });
    known.offers.delete(match);
  }
  socket.emit("known");
}

function noteState({ game, players, turn, out = [] }, match) {
  // A seat that is out can be that of an earlier guest with the same name.
  if (players.includes(identity.name) && !out.includes(identity.name)) known.seats.set(match, { game, turn });
  socket.emit("known");
}

function noteOffer(match, offer) {
  known.offers.set(match, offer);
  socket.emit("known");
}

function noteChat(line, match) {
  const lines = known.chats.get(match) ?? [];
  const isSame = (old) => old.time === line.time && old.player === line.player && old.text === line.text;
  if (line.recent && lines.some(isSame)) return;
  known.chats.set(match, [...lines.slice(1 - CHAT_LINES), line]);
  socket.emit("chat", line, match);
}
