// The ways into a match.

import { el, put } from "./dom.js";
import { title } from "./format.js";
import { identity, unless } from "./identity.js";
import { known } from "./known.js";
import { browser } from "./memory.js";
import { optionFields, optionValues } from "./options.js";
import { go, place } from "./router.js";
import { socket } from "./socket.js";
import { checkbox, choice, complain, dialog, field } from "./widgets.js";

const CLOCKS = {
  "No clock": null,
  "1+0": { seconds: 60 },
  "3+2": { seconds: 180, increment: 2 },
  "5+3": { seconds: 300, increment: 3 },
  "10+5": { seconds: 600, increment: 5 },
  "30+0": { seconds: 1800 },
  "10 s a move": { move_seconds: 10 },
  "1 min a move": { move_seconds: 60 },
};

const MAX_READY_INTENTS = 32;
/** By match, the value of a lobby.ready that has no reply yet. */
const pendingReady = new Map();
/** By tab id, the match that each other visible tab of this browser shows. */
const matchesInOtherTabs = new Map();

/** Say ready, unless the match is under way already, and go there. */
function sitDown(match) {
  setReadyIntent(match, {});
  go(`match/${match}`);
}

/** For a challenge or a rematch, in which the server has made the player ready. */
export function enterOfferedRoom(match) {
  setReadyIntent(match, { isOffer: true });
  go(`match/${match}`);
}

const loadReadyIntents = () => browser.get("readyIntents") ?? [];
const findReadyIntent = (match) => loadReadyIntents().find((each) => each.match === match && each.player === identity.name);
const serializeTerms = (room) => JSON.stringify(room.host ? [room.game, room.settings] : room.game);
const getVisibleMatch = () => (!document.hidden && place()[0] === "match" ? place()[1] : null);

/** Whether the player has agreed to start on the room's current terms. The server is told only when they can see the start. */
export function hasReadyIntent(match) {
  const intent = findReadyIntent(match);
  return Boolean(intent?.isReady && known.rooms.has(match) && intent.terms === serializeTerms(known.rooms.get(match)));
}

/** Whether the room would start if the player looked at it. */
export function isWaitingForPlayer(match) {
  const room = known.rooms.get(match);
  if (room?.status !== "waiting" || !hasReadyIntent(match) || !hasEnoughPlayers(room, findReadyIntent(match))) return false;
  return areOthersReady(room) && room.players.some(({ player, ready }) => player === identity.name && !ready);
}

/** `changes` may set `isReady`, by default true, and `isOffer`. The terms are those of the current or next lobby.update. */
export function setReadyIntent(match, changes) {
  storeReadyIntent({ ...findReadyIntent(match), match, player: identity.name, terms: null, isReady: true, ...changes });
  // Later, so that a navigation in the same task has taken effect.
  queueMicrotask(() => socket.emit("known"));
}

function storeReadyIntent(intent) {
  const others = loadReadyIntents().filter(({ match, player }) => match !== intent.match || player !== intent.player);
  browser.set("readyIntents", [intent, ...others].slice(0, MAX_READY_INTENTS));
}

export function startReadySync() {
  // Two tabs of one window can play each other, although they are never visible together.
  const channel = new BroadcastChannel("visible-match");
  const tabId = Math.random();
  channel.onmessage = ({ data }) => {
    matchesInOtherTabs.set(data.tabId, data.match);
    syncReady();
  };
  const publishVisibility = () => {
    channel.postMessage({ tabId, match: getVisibleMatch() });
    syncReady();
  };
  document.addEventListener("visibilitychange", publishVisibility);
  addEventListener("hashchange", publishVisibility);
  socket.on("session", publishVisibility);
  socket.on("known", syncReady);
}

function syncReady() {
  for (const match of known.seats.keys()) {
    const room = known.rooms.get(match);
    const member = room?.status !== "playing" && room?.players?.find(({ player }) => player === identity.name);
    const intent = member && !known.seats.get(match).turn && findReadyIntent(match);
    if (!intent || !known.games.has(room.game)) continue;
    if (intent.terms === null) storeReadyIntent({ ...intent, terms: serializeTerms(room) });
    const ready = hasReadyIntent(match) && canSeeStart(match, room) && isReadyDue(room, intent);
    if (ready === (pendingReady.get(match) ?? member.ready)) continue;
    pendingReady.set(match, ready);
    socket
      .ask(`${match} lobby.ready`, { ready })
      .finally(() => pendingReady.get(match) === ready && pendingReady.delete(match))
      .catch(unless("WRONG_STATE", "OFFLINE", "NOT_IN_MATCH", "NOT_LOGGED_IN", "NO_SUCH_MATCH"))
      .catch(complain);
  }
}

function canSeeStart(match, room) {
  if ([getVisibleMatch(), ...matchesInOtherTabs.values()].includes(match)) return true;
  // A quick match drops a player who is not ready, and its start opens its page unless a running match is shown.
  return !room.host && !document.hidden && !known.seats.get(getVisibleMatch())?.turn;
}

/** A suspended page cannot withdraw its readiness, so the player who waits for the others sends it last. */
function isReadyDue(room, intent) {
  if (room.host && room.host !== identity.name) return !room.expected;
  return hasEnoughPlayers(room, intent) && (!room.host || areOthersReady(room));
}

function hasEnoughPlayers(room, { isOffer }) {
  const { min, max } = known.games.get(room.game)?.seats ?? {};
  return !room.expected && room.players.length >= (room.host && !isOffer ? max : min);
}

function areOthersReady({ players }) {
  return players.every(({ player, ready, online }) => player === identity.name || (ready && online));
}

export async function quickMatch(game) {
  sitDown((await socket.ask("lobby.join", { game })).match);
}

export async function playBots({ game, seats, bots }, wanted) {
  const level = bots.includes(wanted) ? wanted : undefined;
  const { match } = await socket.ask("lobby.create", { game });
  for (let seated = 1; seated < Math.max(seats.min, 2); seated++) await socket.ask(`${match} lobby.bot`, { level });
  await socket.ask(`${match} lobby.start`);
  go(`match/${match}`);
}

export async function join(match, keys = {}) {
  if (await withPassword((more) => socket.ask(`${match} lobby.join`, { ...keys, ...more }))) sitDown(match);
}

/** Try `enter`, and if the room is locked ask for its password. False if none is given. */
export async function withPassword(enter) {
  try {
    await enter({});
    return true;
  } catch (error) {
    unless("BAD_PASSWORD")(error);
    const password = field("Password", { name: "password", type: "password", required: true, autocomplete: "off" });
    return dialog("This room is locked", "Enter", password, enter);
  }
}

export function createRoom(game) {
  const more = [
    field("Title (optional)", { name: "name", maxlength: 64, autocomplete: "off" }),
    field("Password (optional)", { name: "password", type: "password", autocomplete: "new-password" }),
  ];
  return dialog("Play a friend", "Create the room", settingsFields(game, more), async (values) => {
    sitDown((await socket.ask("lobby.create", settingsOf(values))).match);
  });
}

export function openTable(game) {
  const fields = [
    field("Title (optional)", { name: "name", maxlength: 64, autocomplete: "off" }),
    checkbox("Private: only those you invite can come", { name: "private", checked: true }),
    !identity.isAccount && el("p.muted", null, "As a guest you can come back to it only in this browser. Register to keep it safe."),
  ];
  return dialog("Open a table", "Open it", fields, async (values) => {
    const { match } = await socket.ask("lobby.create", { game, name: values.name || undefined, private: "private" in values });
    await socket.ask(`${match} lobby.start`);
    go(`match/${match}`);
  });
}

export function challenge(player) {
  return dialog(`Challenge ${player}`, "Send the challenge", settingsFields(), async (values) => {
    enterOfferedRoom((await socket.ask("lobby.challenge", { player, ...settingsOf(values) })).match);
  });
}

/** Ending a session gives up its seats, so ask first if that costs a game. */
export async function confirmLeaving() {
  const isPlaying = [...known.seats.values()].some((seat) => seat.turn && !(identity.isAccount && known.games.get(seat.game)?.lasting));
  return !isPlaying || dialog("Resign your games?", "Resign", el("p", null, `This ends the games that you play as ${identity.name}.`));
}

function settingsFields(game = known.games.keys().next().value, more = []) {
  const options = el("div.stack.options");
  const showOptions = (name) => put(options, optionFields(known.games.get(name).options));
  showOptions(game);
  return [
    choice("Game", { name: "game", onchange: ({ target }) => showOptions(target.value) }, [...known.games.keys()].map((name) => [name, title(name)]), game),
    options,
    choice("Clock", { name: "clock" }, Object.keys(CLOCKS).map((name) => [name, name])),
    more,
    checkbox("Private: not listed in the lobby", { name: "private" }),
    checkbox("Others may watch", { name: "spectators", checked: true }),
    checkbox(identity.isAccount ? "Rated" : "Rated (needs an account)", { name: "rated", disabled: !identity.isAccount }),
  ];
}

function settingsOf(values) {
  return {
    game: values.game,
    options: optionValues(known.games.get(values.game).options, values),
    clock: CLOCKS[values.clock],
    name: values.name || undefined,
    password: values.password || undefined,
    private: "private" in values,
    spectators: "spectators" in values,
    rated: "rated" in values,
  };
}
