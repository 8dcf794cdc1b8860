// A room before its match starts: who is there, the invite, and what the host can do.

import { el, put, putRows } from "../dom.js";
import { listed, terms, title } from "../format.js";
import { identity } from "../identity.js";
import { known } from "../known.js";
import { link, setTitle } from "../router.js";
import { hasReadyIntent, isWaitingForPlayer, playBots, setReadyIntent } from "../seating.js";
import { button, copyable, playerLink } from "../widgets.js";
import { kick, leave, takeSeat } from "./seat.js";

export function waitingRoom({ stage }, match) {
  const work = {
    "Take a seat": () => takeSeat(match),
    "I am ready": () => setReadyIntent(match.id, {}),
    "Not ready": () => setReadyIntent(match.id, { isReady: false }),
    "Start now": () => match.ask("lobby.start"),
    "Add a bot": () => match.ask("lobby.bot"),
    "Play a bot instead": () => leave(match).then(() => playBots(match.game)),
    Leave: () => leave(match),
  };
  const heading = el("div");
  const status = el("p.status", { role: "status" });
  const seats = el("ul.seats");
  const invite = el("div");
  const actions = el("div.actions");
  put(stage, el("section.panel.stack.waiting", null, heading, seats, status, invite, actions));

  const seatRow = ({ player, ready, online = true, canKick }) =>
    el(
      "li",
      null,
      playerLink(player),
      el("span", { class: ready && online ? "good" : "muted" }, !online ? "Offline" : ready === undefined ? "" : ready ? "Ready" : "Not ready"),
      canKick && button("Remove", () => kick(match, player), { class: "small", "aria-label": `Remove ${player}` }),
    );
  const inviteBox = (code) =>
    el("div.stack", null, copyable("Invite link", link(`join/${code}`)), el("p.muted", null, "Send a friend this link. In a terminal they type ", el("code", null, `join ${code}`)));

  function draw() {
    const room = match.room ?? { game: match.state.game, players: match.state.players.map((player) => ({ player })) };
    const name = title(room.game);
    const you = known.seats.has(match.id) && room.players.find(({ player }) => player === identity.name);
    const isHost = Boolean(you) && room.host === identity.name;
    const { seats: limits, bots } = known.games.get(room.game);
    const hasSeat = room.players.length < limits.max && !room.expected;
    const isReady = you && (you.ready || hasReadyIntent(match.id));
    const players = room.players.map((each) => ({ ...each, ready: each === you ? isReady : each.ready, canKick: isHost && each !== you }));
    setTitle(`${isWaitingForPlayer(match.id) ? "Waiting for you · " : ""}${name}`);
    put(heading, el("h1", null, el("bdi", null, room.settings?.name ?? name)), room.settings && el("p.muted", null, room.settings.name && `${name} · `, terms(room.settings)));
    putRows(seats, players, seatRow);
    status.textContent = statusOf({ ...room, players }, hasSeat);
    putRows(invite, you && hasSeat && match.keys.invite ? [match.keys.invite] : [], inviteBox);
    const offered = {
      "Take a seat": !you && hasSeat,
      "I am ready": you && !isReady,
      "Start now": isHost && room.status === "waiting" && room.players.length >= limits.min,
      "Add a bot": isHost && hasSeat && bots.length > 0 && !room.settings.rated,
      "Play a bot instead": you && !room.host && hasSeat && bots.length > 0,
      "Not ready": isReady && room.host && !room.expected,
      Leave: you,
    };
    const labels = Object.keys(offered).filter((label) => offered[label]);
    putRows(actions, labels, (label) => button(label, work[label], { class: /^(Take|I am)/.test(label) && "primary" }));
  }
  return draw;
}

function statusOf({ status, expected, players, settings }, hasSeat) {
  if (status === "countdown") return `Starting in ${settings.countdown} seconds…`;
  if (expected) return `Waiting for ${listed(expected)} to answer…`;
  if (hasSeat) return "Waiting for another player…";
  const offline = players.filter(({ online }) => online === false).map(({ player }) => player);
  if (offline.length) return `Waiting for ${listed(offline)} to come back online…`;
  const unready = players.filter(({ ready }) => !ready).map(({ player }) => player);
  if (unready.includes(identity.name)) return "Waiting for you to be ready…";
  return unready.length ? `Waiting for ${listed(unready)}, who ${unready.length > 1 ? "are" : "is"} away or not ready…` : "Starting…";
}
