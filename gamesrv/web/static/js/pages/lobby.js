// The lobby: the games, the live list of rooms, who is online, and chat.

import { chatBox } from "../chat.js";
import { el, put, putRows } from "../dom.js";
import { terms, title } from "../format.js";
import { identity, unless } from "../identity.js";
import { known } from "../known.js";
import { browser } from "../memory.js";
import { setTitle } from "../router.js";
import { challenge, createRoom, join, openTable, playBots, quickMatch } from "../seating.js";
import { socket } from "../socket.js";
import { button, choice, panel, playerLink, playerLinks } from "../widgets.js";

const MOST_ROOMS = 50;
const MOST_PAGES = 10;
const MOST_NAMES = 100;

export function lobbyPage(root, signal) {
  setTitle("Lobby");
  put(
    root,
    el("div.stack", null, gameList(), roomLists(signal)),
    el("aside.stack", null, onlineList(signal), chatBox(signal)),
  );
}

function gameList() {
  const level = () => browser.get("botLevel") ?? "strong";
  const onchange = (event) => browser.set("botLevel", event.target.value);
  const levels = choice("Bot", { onchange }, [["strong", "Strong"], ["random", "Random"]], level());
  const item = (game) => {
    const name = title(game.game);
    const action = (label, work, className) => button(label, work, { class: className, "aria-label": `${label}: ${name}` });
    return el(
      "li",
      null,
      el("img", { src: `games/${game.game}/board.svg`, alt: "", width: 48, height: 48 }),
      el("div", null, el("h3", null, name), el("p.muted", null, game.about)),
      game.needs_own_client ? el("p.muted", null, "Played from a program of its own") : el(
        "div.actions",
        null,
        game.bots.length > 0 && game.seats.max > 1 && action("Play a bot", () => playBots(game, level()), "primary"),
        game.quick && action("Quick match", () => quickMatch(game.game)),
        game.lasting && !game.quick ? action("Open a table", () => openTable(game.game)) : action("Play a friend", () => createRoom(game.game)),
      ),
    );
  };
  const heading = el("header", null, el("h1", null, "Play"), levels);
  return el("section.panel", null, heading, el("ul.games", null, [...known.games.values()].map(item)));
}

function roomLists(signal) {
  const rooms = new Map();
  const open = el("ul.rooms", { "data-empty": "Nobody is waiting. Start a match above." });
  const playing = el("ul.rooms", { "data-empty": "No match is being played." });
  const update = ({ matches, removed = [] }) => {
    for (const room of matches) rooms.set(room.match, room);
    for (const match of removed) rooms.delete(match);
    const all = [...rooms.values()];
    putRows(open, all.filter((room) => room.status === "waiting").slice(0, MOST_ROOMS), roomRow);
    putRows(playing, all.filter((room) => room.status !== "waiting").slice(-MOST_ROOMS).reverse(), roomRow);
  };
  const load = async () => {
    rooms.clear();
    // A page at a time, so that no old page is laid over the news that came after it.
    for (let page = 0, cursor; page < MOST_PAGES && !signal.aborted; page++) {
      const reply = await socket.ask("lobby.list", { watch: true, cursor });
      update(reply);
      if (!(cursor = reply.next)) break;
    }
  };
  const loadQuietly = () => load().catch(unless("OFFLINE"));
  socket.on("lobby.changed", update, signal);
  socket.on("refresh", loadQuietly, signal);
  signal.addEventListener("abort", () => identity.name && socket.ask("lobby.list", { watch: false }).catch(() => {}));
  loadQuietly();
  return [panel("Open rooms", open), panel("Now playing", playing)];
}

function roomRow(room) {
  const game = known.games.get(room.game);
  const isYours = room.players.includes(identity.name);
  const hasSeat = room.players.length < game?.seats.max && (room.status === "waiting" || game.lasting) && !game.needs_own_client;
  return el(
    "li",
    { "data-match": room.match },
    el("strong", null, game ? title(room.game) : room.game),
    el("div", null, el("div", null, playerLinks(room.players)), room.name && el("bdi.muted", null, room.name)),
    el("span.muted", null, terms(room)),
    hasSeat && !isYours
      ? button("Join", () => join(room.match))
      : !game ? el("span.muted", null, "Watch with a Webtiles client")
      : el("a.button", { href: `#match/${room.match}` }, isYours ? "Open" : "Watch"),
  );
}

function onlineList(signal) {
  const list = el("ul.online");
  const count = el("span.muted");
  const item = ([name, isYou]) =>
    el(
      "li",
      null,
      playerLink(name),
      isYou ? el("span.muted", null, "you") : button("Challenge", () => challenge(name), { class: "small", "aria-label": `Challenge ${name}` }),
    );
  let timer;
  const load = async () => {
    const { players, next } = await socket.ask("session.who");
    count.textContent = ` ${players.length}${next ? "+" : ""}`;
    putRows(list, players.slice(0, MOST_NAMES).map((name) => [name, name === identity.name]), item);
    clearTimeout(timer);
    // The more there are who ask, the less often each does.
    if (!signal.aborted) timer = setTimeout(loadQuietly, Math.max(3000, 50 * players.length));
  };
  const loadQuietly = () => signal.aborted || load().catch(unless("OFFLINE", "NOT_LOGGED_IN"));
  socket.on("refresh", loadQuietly, signal);
  loadQuietly();
  return panel(["Online", count], list);
}
