// The list of competitions, and one competition's standings and results.

import { el, put, putRows } from "../dom.js";
import { clockTerms, day, title } from "../format.js";
import { unless } from "../identity.js";
import { setTitle } from "../router.js";
import { socket } from "../socket.js";
import { button, panel, playerLink, playerLinks, row, table } from "../widgets.js";

const REFRESH_MILLISECONDS = 1500;
const RESULTS_AT_A_TIME = 100;
const ENDINGS = { resign: "Resignation", timeout: "On time", forfeit: "Forfeit", abandoned: "Abandoned", aborted: "Aborted", cancelled: "Not counted" };

const progressOf = ({ status, played, games }) => (status === "over" ? `${games} games` : `${title(status)}, ${played} of ${games} games`);
const points = (number) => (number === 0.5 ? "½" : String(number).replace(".5", "½"));

export async function competitionsPage(root) {
  setTitle("Competitions");
  const body = el("tbody");
  let cursor;
  const load = async () => {
    const reply = await socket.ask("lobby.competitions", { cursor });
    for (const each of reply.competitions) {
      body.append(row(el("a", { href: `#competition/${each.competition}` }, el("bdi", null, each.name)), title(each.game), progressOf(each), day(each.started)));
    }
    more.hidden = !(cursor = reply.next);
  };
  const more = button("More", load);
  await load();
  const empty = el("p.muted", null, "There has been no competition yet. The server's operator starts them.");
  root.classList.add("narrow");
  put(root, el("section.panel", null, el("h1", null, "Competitions"), body.children.length ? table(["Name", "Game", "Progress", "Date"], body) : empty, more));
}

export async function competitionPage(root, signal, number) {
  const competition = Number(number) || 0;
  const [heading, about, bar, standings] = [el("h1"), el("p.muted"), el("progress"), el("tbody")];
  const results = resultList(competition);
  let timer;
  const load = async () => {
    const state = await socket.ask("lobby.standings", { competition });
    if (signal.aborted) return;
    setTitle(state.name);
    put(heading, el("bdi", null, state.name));
    about.textContent = [title(state.game), clockTerms(state.clock), progressOf(state), state.stalled].filter(Boolean).join(" · ");
    Object.assign(bar, { max: state.games, value: state.played, hidden: state.status !== "running" });
    putRows(standings, state.standings, standingRow);
    await results.load();
    clearTimeout(timer);
    if (state.status === "running") timer = setTimeout(loadQuietly, REFRESH_MILLISECONDS);
  };
  const loadQuietly = () => signal.aborted || load().catch(unless("OFFLINE", "NOT_LOGGED_IN"));
  socket.on("refresh", loadQuietly, signal);
  await load();
  root.classList.add("narrow", "stack");
  put(root, el("section.panel.standings", null, heading, about, bar, table(["#", "Player", "Won", "Drawn", "Lost", "Points"], standings)), results.element);
}

function standingRow({ rank, player, won, drawn, lost, points: total, match, online = true }) {
  const note = match ? el("a", { href: `#match/${match}` }, "Watch") : !online && el("span.bad", null, "offline");
  return row(rank, [playerLink(player), " ", note], won, drawn, lost, el("strong", null, points(total)));
}

function resultList(competition) {
  const body = el("tbody");
  let after = 0;
  const load = async () => {
    const { results, next } = await socket.ask("lobby.results", { competition, cursor: String(after) });
    putRows(body, results.slice(0, RESULTS_AT_A_TIME), resultRow);
    earlier.hidden = !after;
    later.hidden = !next && results.length <= RESULTS_AT_A_TIME;
    later.lastShown = results.at(Math.min(results.length, RESULTS_AT_A_TIME) - 1)?.number;
  };
  const turnTo = (number) => {
    after = Math.max(0, number);
    return load();
  };
  const earlier = button("Earlier", () => turnTo(after - RESULTS_AT_A_TIME));
  const later = button("Later", () => turnTo(later.lastShown));
  return { load, element: panel("Games", table(["Round", "Players", "Result", ""], body), el("div.actions", null, earlier, later)) };
}

function resultRow({ round, players, match, scores, reason }) {
  const result = [scores ? scores.map(points).join("–") : "Playing", " ", el("span.muted", null, ENDINGS[reason])];
  return row(round, playerLinks(players), result, match && el("a", { href: `#match/${match}` }, scores ? "Replay" : "Watch"));
}
