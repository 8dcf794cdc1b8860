const PHASES = { lobby: "Between races", countdown: "Counting down…", loading: "Loading…", starting: "Starting…", racing: "Racing" };
const CLEARS = ["Quit", "Failed", "Clear", "Hard clear", "Full combo", "Perfect"];

export default function board(root, { el }) {
  const [piece, phase, rows] = [el("h2"), el("p.muted", { role: "status" }), el("ol.racers")];
  root.classList.add("panel");
  root.append(piece, phase, rows);
  let view;
  /** The latest scoreboard of the race that is on. */
  let latest = null;

  function paint() {
    const scores = new Map(latest?.board.map(({ player, score }) => [player, score]));
    const scoreOf = (racer) => racer.result?.score ?? scores.get(racer.player);
    const racers = latest ? view.racers.toSorted((a, b) => (scoreOf(b) ?? -1) - (scoreOf(a) ?? -1)) : view.racers;
    const best = Math.max(1, ...racers.map((racer) => scoreOf(racer) ?? 0));
    piece.replaceChildren(el("bdi", null, view.piece?.name ?? "No piece has been picked"));
    phase.textContent = [PHASES[view.phase], latest && clock(latest.time)].filter(Boolean).join(" · ");
    const row = (racer) =>
      el(
        "li",
        null,
        el("div", null, el("strong", null, el("bdi", null, racer.player)), " ", el("span.muted", null, notes(racer, view))),
        el("span.score", null, scoreOf(racer)?.toLocaleString("en")),
        el("progress", { max: best, value: scoreOf(racer) ?? 0, "aria-hidden": "true" }),
      );
    rows.replaceChildren(...racers.map(row));
  }

  return {
    show(position) {
      view = position.view;
      if (view.phase !== "racing") latest = null;
      paint();
    },
    live(tick) {
      if (!tick.board || view?.phase !== "racing") return;
      latest = tick;
      paint();
    },
  };
}

function notes({ player, level, hard, mirror, ready, lacks_piece: lacksPiece, result }, { host }) {
  const state = lacksPiece ? "Lacks the piece" : result ? CLEARS[result.clear] : ready && "Ready";
  return [player === host && "Host", level && `Level ${level}`, hard && "Hard", mirror && "Mirror", state].filter(Boolean).join(" · ");
}

function clock(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
