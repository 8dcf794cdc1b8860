// Wires the parts together, and starts them.

import { startConsole } from "./console.js";
import { startFrame } from "./frame.js";
import { identity, startIdentity, unless } from "./identity.js";
import { known, loadGames, startKnown } from "./known.js";
import { accountPage } from "./pages/account.js";
import { competitionPage, competitionsPage } from "./pages/competitions.js";
import { lobbyPage } from "./pages/lobby.js";
import { joinPage, matchPage } from "./pages/match.js";
import { moderationPage } from "./pages/moderation.js";
import { playerPage, ratingsPage } from "./pages/players.js";
import { go, place, show, startRouter } from "./router.js";
import { startReadySync } from "./seating.js";
import { socket } from "./socket.js";

let shownTo;

async function sessionBegan() {
  if (identity.name) await loadGames();
  // Readiness depends on the games' seat limits.
  socket.emit("known");
  const page = document.querySelector("main > .page");
  const [running] = [...known.seats].find(([, seat]) => seat.turn) ?? [...known.seats][0] ?? [];
  const mayStay = page && !("failed" in page.dataset);
  if (!place()[0] && running && !page) go(`match/${running}`, { replace: true });
  else if (mayStay && (shownTo === identity.name || (place()[0] === "account" && identity.name))) socket.emit("refresh");
  else show();
  shownTo = identity.name;
}

function matchStarted({ players }, match) {
  const [page, shown] = place();
  const isBusy = page === "match" && known.seats.get(shown)?.turn;
  if (players.includes(identity.name) && !isBusy) go(`match/${match}`);
}

startKnown();
startIdentity();
startReadySync();
startFrame();
startConsole();
startRouter({
  lobby: lobbyPage,
  match: matchPage,
  join: joinPage,
  ratings: ratingsPage,
  competitions: competitionsPage,
  competition: competitionPage,
  player: playerPage,
  moderation: moderationPage,
  account: accountPage,
});
socket.on("session", () => sessionBegan().catch(unless("OFFLINE")));
socket.on("game.start", matchStarted);
socket.start();
