// The list of moves, and stepping through them with its buttons or the arrow keys.

import { el, putRows } from "../dom.js";
import { button } from "../widgets.js";

const MOST_SHOWN = 1000;

export function moveList(match, onStep, signal) {
  /** The seq of the step that is shown; null for the present. */
  let chosen = null;
  let marked;
  const list = el("ol.moves", { "data-empty": "No moves yet", "aria-label": "Moves" });
  const spoken = el("p.unseen", { "aria-live": "polite" });

  const actions = () => [...match.steps.values()].filter((step) => step.type).sort((a, b) => a.seq - b.seq);
  const stops = () => [match.steps.get(1), ...actions()].filter((step) => step?.view != null).map((step) => step.seq);
  const choose = (seq) => {
    chosen = seq == null || seq === stops().at(-1) || !stops().includes(seq) ? null : seq;
    onStep();
  };
  const by = (steps) => {
    const all = stops();
    const from = chosen === null ? all.length - 1 : all.indexOf(chosen);
    choose(all[Math.max(0, Math.min(all.length - 1, from + steps))]);
  };

  const keys = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
  const onKey = (event) => {
    const isTaken = event.defaultPrevented || event.altKey || event.target.closest("input, select, dialog, #console");
    if (isTaken || !(event.key in keys)) return;
    event.preventDefault();
    by(keys[event.key]);
  };
  addEventListener("keydown", onKey, { signal });
  const stepper = (symbol, label, steps) => button(symbol, () => by(steps), { "aria-label": label, title: label });
  const steppers = el(
    "div.steppers",
    null,
    stepper("«", "First position", -Infinity),
    stepper("‹", "Previous move", -1),
    stepper("›", "Next move", 1),
    stepper("»", "Latest position", Infinity),
  );

  const item = ([seq, player, text, column]) =>
    el("li", { "data-seq": seq, class: column }, button(text, () => choose(seq), { tabindex: -1, title: player }));

  function draw() {
    const { players } = match.state;
    const all = actions();
    const rows = all.slice(-MOST_SHOWN).map((step) => {
      const column = players.length === 2 && step.player ? ["first", "second"][players.indexOf(step.player)] : "whole";
      return [step.seq, step.player, `${column === "whole" && step.player ? `${step.player}: ` : ""}${textOf(step, match)}`, column];
    });
    putRows(list, rows, item);
    const current = all.find((step) => step.seq === chosen) ?? (chosen === null ? all.at(-1) : null);
    const row = current && list.querySelector(`[data-seq="${current.seq}"]`);
    steppers.classList.toggle("behind", chosen !== null && !match.state.result);
    if (row === marked) return;
    marked?.removeAttribute("aria-current");
    marked = row;
    row?.setAttribute("aria-current", "step");
    list.scrollTop = row ? row.offsetTop - list.clientHeight / 2 : 0;
    spoken.textContent = current ? `${current.player ?? ""} ${textOf(current, match)}` : "";
  }
  return { element: el("div.record", null, steppers, list, spoken), draw, chosen: () => match.steps.get(chosen) };
}

function textOf({ type, player, move, words }, { game }) {
  if (player && type === "draw") return "draw?";
  if (player && type === "resign") return game?.lasting ? "leaves" : "resigns";
  return words?.action ?? (move === undefined ? type : JSON.stringify(move));
}
