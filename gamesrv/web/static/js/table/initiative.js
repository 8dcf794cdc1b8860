// The order of a fight, and whose turn it is.

import { el, putRows } from "../dom.js";
import { button } from "../widgets.js";

export function initiativePanel(table) {
  const [heading, list, buttons] = [el("h2"), el("ol.lines", { "aria-label": "Initiative" }), el("div.actions")];
  const element = el("section.panel", null, heading, list, buttons);
  const steps = { Start: {}, Back: { step: -1 }, "Next turn": { step: 1 }, End: { started: false } };

  const row = ({ id, name, initiative, isActing, mayChange, mayRemove }) => {
    const onchange = ({ target }) => table.change("combatants", { id, initiative: target.value === "" ? null : Number(target.value) });
    const value = mayChange ? el("input", { type: "number", step: "any", value: initiative, onchange, "aria-label": `Initiative of ${name}` }) : el("span", null, initiative);
    const remove = () => table.send("remove", { kind: "combatants", ids: [id] });
    return el("li", { "aria-current": isActing && "true" }, el("bdi", null, name), value, mayRemove && button("×", remove, { class: "small", "aria-label": `Take ${name} out` }));
  };

  function draw() {
    const { view, isGameMaster } = table;
    const { order, started, round, combatantId } = view.combat;
    const ids = [...order, ...Object.keys(view.combatants).filter((id) => !order.includes(id))];
    element.hidden = !ids.length && !started;
    heading.textContent = started ? `Round ${round}` : "Initiative";
    const rows = ids.map((id) => {
      const { name, initiative, tokenId } = view.combatants[id];
      const isOwn = table.isSeated && view.tokens[tokenId]?.owner === view.you;
      return { id, name, initiative, isActing: id === combatantId, mayChange: isGameMaster || isOwn, mayRemove: isGameMaster };
    });
    putRows(list, rows, row);
    const labels = !isGameMaster ? [] : started ? ["Back", "Next turn", "End"] : ["Start"];
    putRows(buttons, labels, (label) => button(label, () => table.send("fight", steps[label]), { class: /Start|Next/.test(label) && "primary" }));
  }
  return { element, draw };
}
