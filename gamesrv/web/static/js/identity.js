// Who this tab is. It takes over a session that is in use only when it is told to.

import { browser, recentNames, sessions, tab } from "./memory.js";
import { Refusal, Socket, socket } from "./socket.js";

const WISHES = { words: true };
const NAME_RECORD_MILLISECONDS = 60_000;

export const identity = {
  /** The data of session.welcome. */
  server: null,
  name: null,
  /** Why nobody is logged in, if that has failed. */
  refusal: null,
  /** The name and token of a session that another connection took from this tab. */
  replaced: null,

  get account() {
    return browser.get("account");
  },
  get isAccount() {
    return Boolean(this.name) && this.name.toLowerCase() === this.account?.name.toLowerCase();
  },
  get isOnlooker() {
    return Boolean(this.name?.includes(":"));
  },
  get door() {
    return this.server.locked ? { server_password: browser.get("serverPassword") ?? undefined } : {};
  },
};

/** A duplicated tab starts with a copy of an open one's storage. A reloaded one finds it closed. */
let isCopy = Boolean(tab.get("isOpen"));

export function startIdentity() {
  addEventListener("pageshow", () => tab.set("isOpen", true));
  addEventListener("pagehide", () => tab.set("isOpen", false));
  socket.on("session.welcome", (welcome) => {
    identity.server = welcome;
    establish();
  });
  socket.on("session.error", ({ code, reason, message }) => {
    if (code === "KICKED" || code === "BANNED") {
      socket.stop();
      forgetSession();
      identity.refusal = new Refusal(code, message ?? reason);
      identity.name = null;
      socket.emit("session");
    }
    if (code === "REPLACED") identity.replaced = { name: identity.name, token: tab.get("session") };
    if (code === "REPLACED" || code === "BAD_CREDENTIALS") tab.set("session", null);
  });
  // A login that was typed in the console. It is resumed, to get the words that the boards need.
  socket.on("typed", ({ session_token: token }) => {
    if (!token) return;
    tab.set("session", token);
    socket.reconnect();
  });
  addEventListener("storage", ({ key }) => key === "account" && identity.server && socket.emit("refresh"));
  for (const name of ["session", "refresh"]) socket.on(name, updateTokenMonitor);
  setInterval(recordName, NAME_RECORD_MILLISECONDS);
}

function recordName() {
  if (identity.name && !identity.isOnlooker) recentNames.add(identity.name);
}

let tokenMonitor = null;
let monitoredToken = null;

/** A guest's session outlives the browser's token, so a guest tab detects revocation with a watch_only connection. */
function updateTokenMonitor() {
  const token = (identity.name && !identity.isAccount && !identity.isOnlooker && identity.account?.token) || null;
  if (token === monitoredToken) return;
  monitoredToken = token;
  if (!token) return tokenMonitor.stop();
  if (tokenMonitor) return tokenMonitor.reconnect();
  tokenMonitor = new Socket();
  // Revocation closes the connection, and the login after the reconnection is refused.
  tokenMonitor.on("session.welcome", async () => {
    try {
      if (!(await loginWithToken({ watch_only: true }, tokenMonitor))) socket.emit("refresh");
    } catch (error) {
      if (!error.code) throw error;
    }
  });
  tokenMonitor.start();
}

/** Log in by the first way that works. `first` is a way to try before the usual ones. */
export async function establish(first) {
  const ways = [first, resumeOwn, resumeClosedTab, asAccount, asGuest, asOnlooker];
  identity.refusal = null;
  for (const way of ways.filter(Boolean)) {
    try {
      const reply = await way();
      if (reply) return adopt(reply);
    } catch (error) {
      if (error.code === "OFFLINE") return;
      if (error.code === "UNAVAILABLE") return void setTimeout(() => socket.reconnect(), 2000);
      if (way === first) throw await establish().then(() => error);
      if (error.code === "BANNED" || (way !== resumeOwn && way !== resumeClosedTab)) identity.refusal = error;
      if (error.code === "BANNED") break;
    }
  }
  identity.name = null;
  socket.emit("session");
}

/** End the present session, and start one by `way` or else in the usual ways. */
export async function changeTo(way) {
  if (identity.name) await socket.ask("session.logout").catch(unless("NOT_LOGGED_IN"));
  forgetSession();
  identity.replaced = null;
  await establish(way);
}

export const ways = {
  guest: (player) => () => loginAsGuest(player),
  takeOverAccount: () => loginWithToken(),
  takeBack: (token) => () => resume(token, true),
};

export const unless = (...codes) => (error) => {
  if (!codes.includes(error.code)) throw error;
};

function adopt({ player, session_token: token }) {
  identity.name = player;
  identity.refusal = null;
  isCopy = false;
  tab.set("session", token ?? null);
  if (token) sessions.note(token, { name: player });
  if (!identity.isAccount && !identity.isOnlooker) tab.set("guestName", player);
  recordName();
  socket.emit("session");
}

function forgetSession() {
  recordName();
  sessions.forget(tab.get("session"));
  tab.set("session", null);
}

const login = (data, connection = socket) => connection.ask("session.login", { ...data, ...identity.door, ...WISHES });
const loginAsGuest = (player) => login({ player, other_names: recentNames.getNames(identity.account?.name) });

/** Returns null if the browser has no account token, or if it was revoked, which signs the browser out. */
async function loginWithToken(data, connection = socket) {
  const token = identity.account?.token;
  if (!token) return null;
  try {
    return await login({ account_token: token, ...data }, connection);
  } catch (error) {
    if (error.code !== "BAD_CREDENTIALS" || !(await checkServerPassword(connection))) throw error;
    // Another tab may have signed in or out meanwhile.
    if (identity.account?.token === token) {
      browser.set("account", null);
      socket.emit("signedOut");
    }
    return null;
  }
}

/** A wrong server password is BAD_CREDENTIALS too. The server checks it before it rejects the empty name as BAD_DATA. */
async function checkServerPassword(connection) {
  return !identity.server.locked || login({ player: "" }, connection).catch(({ code }) => code === "BAD_DATA");
}

async function resume(token, takeOver) {
  try {
    const reply = await socket.ask("session.resume", { session_token: token, take_over: takeOver, ...WISHES });
    return { ...reply, session_token: token };
  } catch (error) {
    if (error.code === "BAD_CREDENTIALS") sessions.forget(token);
    throw error;
  }
}

function resumeOwn() {
  return tab.get("session") && resume(tab.get("session"), !isCopy);
}

async function resumeClosedTab() {
  for (const { token } of sessions.likeliestFirst(location.hash.split("/")[1], identity.account?.name)) {
    const reply = await resume(token, false).catch(unless("NAME_TAKEN", "BAD_CREDENTIALS"));
    if (reply) return reply;
  }
}

function asAccount() {
  return loginWithToken({ take_over: false });
}

async function asGuest() {
  if (!identity.server.guests) return null;
  const madeUp = () => `guest-${1000 + Math.floor(Math.random() * 9000)}`;
  const generatedName = browser.get("generatedName");
  const storedNames = [tab.get("guestName"), browser.get("guestName"), generatedName];
  for (const player of new Set([...storedNames, madeUp(), madeUp(), madeUp()].filter(Boolean))) {
    // A stored name is BAD_DATA if the server's rules for names have changed.
    const reply = await loginAsGuest(player).catch(unless("NAME_TAKEN", "BAD_DATA"));
    if (!reply) continue;
    const isUsedByOtherTab = sessions.all().some(({ name }) => name === generatedName);
    if (!storedNames.includes(player) && !isUsedByOtherTab) browser.set("generatedName", player);
    return reply;
  }
  return loginAsGuest(`guest-${Date.now()}`);
}

function asOnlooker() {
  return !identity.server.guests && loginWithToken({ watch_only: true });
}
