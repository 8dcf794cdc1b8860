// The board of a game that brings none: its drawing in text, its moves as buttons, and a field.

import { el, put, putRows } from "../dom.js";
import { button, form } from "../widgets.js";

const MOST_BUTTONS = 200;

export function plainBoard(root, match) {
  const drawing = el("pre.drawing", { tabindex: 0, "aria-label": "The position" });
  const question = el("pre.drawing", { role: "status" });
  const buttons = el("div.actions");
  const input = el("input", { name: "text", required: true, maxlength: 500, autocomplete: "off", autocapitalize: "none", placeholder: "Type a move", "aria-label": "Type a move" });
  const type = async ({ text }) => {
    question.textContent = (await match.type(text)).more ?? "";
    input.value = "";
  };
  const actions = Object.entries(match.game?.actions ?? {}).filter(([kind]) => kind !== "move");
  const forms = actions.map(([kind, fields]) => [kind, ...fields.map((name) => name.toUpperCase())].join(" "));
  const help = [match.game?.how_to_type, forms.length > 0 && `Actions: ${forms.join(", ")}.`].filter(Boolean).join(" ");
  const playing = el("div.stack", null, question, buttons, form("joined", type, input, el("button", null, "Play")), el("p.muted", null, help));
  root.classList.add("panel", "stack");
  put(root, drawing, playing);

  let moves = [];
  return {
    show({ view, words, legal, canAct, isYourTurn }) {
      drawing.textContent = words.drawing ?? JSON.stringify(view, null, 2);
      playing.hidden = !canAct;
      // The last buttons stay while it is another's turn, so that the focus stays too.
      if (isYourTurn) moves = legal.map((move, index) => [move, words.labels?.[index] ?? JSON.stringify(move)]);
      const play = (move) => buttons.ariaDisabled !== "true" && match.act({ type: "move", move });
      putRows(buttons, moves.length <= MOST_BUTTONS ? moves : [], ([move, label]) => button(label, () => play(move)));
      for (const each of [buttons, ...buttons.children]) each.ariaDisabled = String(!legal.length);
    },
  };
}
