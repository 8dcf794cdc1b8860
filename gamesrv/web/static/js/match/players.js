// The players' names and clocks: yours, or the first seat's, below the board and the others above.

import { el, putRows } from "../dom.js";
import { formatRating, PROVISIONAL_NOTE, timeLeft } from "../format.js";
import { playerLink } from "../widgets.js";

const TICK_MILLISECONDS = 100;
const LOW_SECONDS = 10;

export function playerBars(match, signal) {
  const others = el("div.bars.others");
  const own = el("div.bars.own");
  let step = null;

  function tick() {
    const { clocks, turn } = step ?? match.state;
    const spent = step ? 0 : (performance.now() - match.readAt) / 1000;
    for (const bar of [...others.children, ...own.children]) {
      const isInTurn = turn.includes(bar.player);
      const left = clocks && clocks[bar.player] - (isInTurn ? spent : 0);
      const text = clocks ? timeLeft(left) : "";
      if (bar.lastChild.textContent !== text) bar.lastChild.textContent = text;
      bar.classList.toggle("in-turn", isInTurn);
      bar.classList.toggle("low", isInTurn && left < LOW_SECONDS);
    }
  }
  const timer = setInterval(tick, TICK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));

  function draw(chosen) {
    step = chosen;
    const { players, out = [], status } = match.state;
    const seated = players.map((player, seat) => {
      const isAway = match.room?.players?.some((each) => each.player === player && !each.online);
      const note = status === "over" ? "" : out.includes(player) ? "out" : isAway ? "offline" : "";
      return { player, side: match.game?.sides[seat], note, rated: match.ratings.find((each) => each.player === player) };
    });
    const near = match.seat ?? 0;
    putRows(others, seated.filter((_, seat) => seat !== near), bar);
    putRows(own, [seated[near]], bar);
    tick();
  }
  return { others, own, draw };
}

function bar({ player, side, note, rated }) {
  const change = rated && el("span", { class: rated.change < 0 ? "bad" : rated.change > 0 && "good" }, `${rated.change < 0 ? "" : rated.change > 0 ? "+" : "±"}${rated.change}`);
  const element = el(
    "div.bar",
    null,
    side && el("span.side", { "data-side": side, title: side }, side),
    playerLink(player),
    rated && el("span.muted", { title: rated.provisional && PROVISIONAL_NOTE }, formatRating(rated), " ", change),
    note ? el("span.bad", null, note) : null,
    el("span.clock", { role: "timer" }),
  );
  return Object.assign(element, { player });
}
