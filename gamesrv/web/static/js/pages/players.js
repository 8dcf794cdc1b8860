// Leaderboards, and one player's profile.

import { el, put } from "../dom.js";
import { day, formatRating, outcome, PROVISIONAL_NOTE, title } from "../format.js";
import { identity } from "../identity.js";
import { known } from "../known.js";
import { isModerator, measures, report } from "../moderating.js";
import { setTitle } from "../router.js";
import { challenge } from "../seating.js";
import { socket } from "../socket.js";
import { button, panel, playerLink, playerLinks, row, table, toast } from "../widgets.js";

export async function ratingsPage(root, signal, wanted) {
  const game = wanted || known.games.keys().next().value;
  setTitle(`${title(game)} ratings`);
  const body = el("tbody");
  const note = el("p.muted", { hidden: true }, `${PROVISIONAL_NOTE} Established players are listed first.`);
  let cursor;
  const load = async () => {
    const reply = await socket.ask("lobby.ratings", { game, cursor });
    for (const { player, rating, provisional, games } of reply.ratings) {
      body.append(row(body.children.length + 1, playerLink(player), el("strong", null, formatRating({ rating, provisional })), games));
      if (provisional) note.hidden = false;
    }
    cursor = reply.next;
    more.hidden = !cursor;
  };
  const more = button("More", load);
  await load();
  const tab = (name) => el("a", { href: `#ratings/${name}`, "aria-current": name === game && "page" }, title(name));
  const empty = el("p.muted", null, "Nobody has a rating yet. Quick matches between accounts are rated.");
  root.classList.add("narrow");
  put(
    root,
    el(
      "section.panel",
      null,
      el("h1", null, "Ratings"),
      el("nav.tabs", { "aria-label": "Games" }, [...known.games.keys()].map(tab)),
      body.children.length ? table(["#", "Player", "Rating", "Games"], body) : empty,
      note,
      more,
    ),
  );
}

export async function playerPage(root, signal, name) {
  const { player, account, moderator, online, matches, ratings, recent } = await profile(name ?? "");
  if (signal.aborted) return;
  setTitle(player);
  const setIgnored = (ignore) => async () => {
    await socket.ask("session.ignore", { player, ignore });
    toast(ignore ? `You will not hear from ${player}.` : `You will hear from ${player} again.`);
  };
  const actions = el(
    "div.actions",
    null,
    online && button("Challenge", () => challenge(player), { class: "primary" }),
    matches.map((match) => el("a.button", { href: `#match/${match}` }, `Watch ${match}`)),
    button("Ignore", setIgnored(true)),
    button("Stop ignoring", setIgnored(false)),
    button("Report", () => report(player)),
    (await isModerator()) && measures(player),
  );
  const ratingRow = ({ game, games, ...rating }) => row(el("a", { href: `#ratings/${game}` }, title(game)), el("strong", null, formatRating(rating)), games);
  const note = ratings.some(({ provisional }) => provisional) && el("p.muted", null, PROVISIONAL_NOTE);
  const matchRow = (match) =>
    row(el("a", { href: `#match/${match.match}` }, title(match.game)), playerLinks(match.players), outcome(match, undefined, known.games.get(match.game)?.lasting), day(match.ended));
  root.classList.add("narrow", "stack");
  put(
    root,
    el(
      "section.panel",
      null,
      el("h1", null, el("bdi", null, player)),
      el("p.muted", null, `${moderator ? "Moderator" : account ? "Registered" : "Guest"} · ${online ? "Online" : "Offline"}`),
      player !== identity.name && actions,
    ),
    ratings.length > 0 && panel("Ratings", table(["Game", "Rating", "Games"], el("tbody", null, ratings.map(ratingRow))), note),
    recent.length > 0 && panel("Recent matches", table(["Game", "Players", "Result", "Date"], el("tbody", null, recent.map(matchRow)))),
  );
}

/** A guest who has gone has no profile, but can still be reported for what they said. */
function profile(player) {
  return socket.ask("session.who", { player }).catch((error) => {
    const hasSpoken = [...known.chats.values()].flat().some((line) => line.player === player);
    if (error.code !== "NO_SUCH_PLAYER" || !hasSpoken) throw error;
    return { player, matches: [], ratings: [], recent: [] };
  });
}
