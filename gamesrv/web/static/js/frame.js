// What is around every page: the header, the connection's state, offers and your matches.

import { el, put, putRows } from "./dom.js";
import { getMessage, terms, title } from "./format.js";
import { changeTo, establish, identity, unless, ways } from "./identity.js";
import { forget, known } from "./known.js";
import { browser } from "./memory.js";
import { isModerator } from "./moderating.js";
import { place } from "./router.js";
import { confirmLeaving, enterOfferedRoom, isWaitingForPlayer } from "./seating.js";
import { socket } from "./socket.js";
import { button, playerLink, toast } from "./widgets.js";

const byId = (id) => document.getElementById(id);
const say = (...children) => put(byId("banner"), children.length > 0 && el("p", null, children));

export function startFrame() {
  startTheme();
  let cause = "";
  socket.on("session.error", (error) => (cause = error.code === "LIMIT" ? ` ${getMessage(error)}` : ""));
  // A revocation can cause both events.
  let signOutToast;
  const showSignOut = () => signOutToast?.isConnected || (signOutToast = toast("You have been signed out."));
  socket.on("session.error", ({ code }) => code === "BAD_CREDENTIALS" && showSignOut());
  socket.on("signedOut", showSignOut);
  socket.on("session", () => noteRights().catch(unless("OFFLINE", "NOT_LOGGED_IN", "NO_SUCH_PLAYER")));
  socket.on("offline", () => say(`Reconnecting…${cause}`));
  socket.on("stranger", () => say("You are logged out.", button("Log in again", () => establish())));
  socket.on("session", showIdentity);
  socket.on("refresh", showIdentity);
  socket.on("session.notice", ({ text }) => toast(text));
  socket.on("lobby.closed", (data, match) => isShown(match) || toast(getMessage(data)));
  socket.on("known", showKnown);
  addEventListener("hashchange", showKnown);
}

const isShown = (match) => place()[0] === "match" && place()[1] === match;

async function noteRights() {
  byId("moderation").hidden = !(await isModerator());
}

function startTheme() {
  const apply = () => {
    const isDark = (browser.get("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
    document.documentElement.dataset.theme = browser.get("theme") ?? "";
    byId("theme").textContent = isDark ? "Light" : "Dark";
  };
  byId("theme").addEventListener("click", () => {
    browser.set("theme", byId("theme").textContent.toLowerCase());
    apply();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", apply);
  apply();
}

function showIdentity() {
  const { name, account, replaced } = identity;
  put(byId("you"), el("bdi", null, name ?? "Sign in"));
  if (socket.isStopped) return say(identity.refusal?.message ?? "", button("Connect again", () => socket.reconnect()));
  const isAccountElsewhere = name && account && !identity.isAccount;
  const elsewhere = isAccountElsewhere ? account.name : replaced?.name;
  if (!elsewhere || elsewhere === name) return say();
  const way = isAccountElsewhere ? ways.takeOverAccount : ways.takeBack(replaced.token);
  say(
    `Here you are ${identity.isOnlooker ? "only watching" : name}. Any tab or program that plays as ${elsewhere} is left connected.`,
    button(`Play as ${elsewhere} here`, async () => (await confirmLeaving()) && changeTo(way)),
  );
}

function showKnown() {
  // A rematch is answered beside the board of the match that it follows.
  const offers = [...known.offers].filter(([, { ended }]) => !ended || !(isShown(ended) || known.watched.has(ended)));
  putRows(byId("offers"), offers, ([match, offer]) => offerNote(match, offer));
  const others = [...known.seats].filter(([match]) => !isShown(match));
  const states = others.map(([match, { game, turn }]) => [match, game, turn?.includes(identity.name), isWaitingForPlayer(match)]);
  putRows(byId("yours"), states, ([match, game, isYourTurn, isAwaited]) => {
    const state = isAwaited ? "waiting for you" : isYourTurn === undefined ? "waiting" : isYourTurn ? "your turn" : "playing";
    return el("a", { href: `#match/${match}`, class: (isYourTurn || isAwaited) && "urgent" }, `${title(game)} ${match}: ${state}`);
  });
}

function offerNote(match, { player, game, settings }) {
  const what = game ? ` challenges you to ${title(game)} (${terms(settings)}).` : " offers a rematch.";
  const accept = () => socket.ask(`${match} lobby.accept`).then(() => enterOfferedRoom(match));
  const decline = () => socket.ask(`${match} lobby.decline`);
  const answer = (work) => () => work().finally(() => known.offers.has(match) && !known.seats.has(match) && forget(match));
  return el(
    "p",
    null,
    el("span", null, playerLink(player), what),
    button("Accept", answer(accept), { class: "primary" }),
    button("Decline", answer(decline)),
  );
}
