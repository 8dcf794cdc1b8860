// A running or finished match: the board, with the players, the moves and the controls around it.

import { loadBoard } from "../boards/loading.js";
import { el, put } from "../dom.js";
import { listed, outcome, terms, title } from "../format.js";
import { identity } from "../identity.js";
import { setTitle } from "../router.js";
import { controls } from "./controls.js";
import { moveList } from "./moves.js";
import { playerBars } from "./players.js";

export function gameTable({ stage, about }, match, signal) {
  const area = el("div.board-area");
  const status = el("p.status", { role: "status" });
  const bars = playerBars(match, signal);
  const moves = moveList(match, () => draw(), signal);
  const actions = controls(match);
  put(stage, bars.others, area, bars.own, el("div.doing", null, status, actions.element), moves.element);

  let board;
  loadBoard(area, match, signal).then((loaded) => {
    board = loaded;
    match.onLive = (action) => board.live?.(action);
    if (!signal.aborted) draw();
  });

  function draw() {
    const { state, room } = match;
    const step = moves.chosen();
    const isYourTurn = match.canAct && state.turn.includes(identity.name);
    const mayMove = isYourTurn && !step && !match.sending;
    const name = title(state.game);
    status.textContent = statusOf(match, isYourTurn);
    status.classList.toggle("urgent", isYourTurn);
    setTitle(`${isYourTurn ? "Your turn · " : ""}${name}`);
    put(about, el("h1", null, name), room?.settings.name && el("p", null, el("bdi", null, room.settings.name)), el("p.muted", null, room ? terms(room.settings) : match.game?.about));
    bars.draw(step);
    moves.draw();
    actions.draw();
    const { view, words = {}, seq } = step ?? state;
    if (view == null) return;
    board?.show({
      view,
      words,
      legal: (mayMove && state.legal) || [],
      isYourTurn: mayMove,
      canAct: match.canAct && !step,
      seat: match.seat,
      players: state.players,
      last: lastAction(match.steps, seq),
    });
  }
  return draw;
}

function lastAction(steps, seq) {
  for (let earlier = seq; steps.has(earlier); earlier--) {
    const step = steps.get(earlier);
    if (step.player && step.type !== "draw" && step.type !== "resign") return step;
  }
  return null;
}

function statusOf({ state, game }, isYourTurn) {
  if (state.result) return outcome(state.result, identity.name, game?.lasting);
  if (isYourTurn) return "Your turn";
  return state.turn.length ? `Waiting for ${listed(state.turn)}` : "Playing";
}
