// A board of cells that works by pointer and by keyboard: arrows move, Enter or Space picks.

import { el, put } from "../dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * `paint(describe)` asks `describe(x, y)` for each cell's
 * `{ label, classes, content, isActive, file, rank }`. `file` and `rank` label the edges.
 */
export function grid({ label, columns, rows, onPick, onPoint = () => {} }) {
  const element = el("div.grid", { role: "group", "aria-label": label, onpointerleave: () => onPoint(null) });
  element.style.setProperty("--columns", columns);
  const cells = Array.from({ length: columns * rows }, (_, index) => cell(index % columns, Math.floor(index / columns)));
  let tabStop = cells[0];
  tabStop.tabIndex = 0;
  put(element, cells);

  function cell(x, y) {
    const onkeydown = (event) => {
      const [right, down] = ARROWS[event.key] ?? [];
      if (right === undefined) return;
      event.preventDefault();
      cells[((y + down + rows) % rows) * columns + ((x + right + columns) % columns)].focus();
    };
    const onfocus = () => {
      tabStop.tabIndex = -1;
      (tabStop = made).tabIndex = 0;
      onPoint([x, y]);
    };
    const onclick = () => made.ariaDisabled !== "true" && onPick(x, y);
    const made = el("button", { type: "button", tabindex: -1, onkeydown, onfocus, onclick, onpointerenter: () => onPoint([x, y]) });
    return Object.assign(made, { x, y, painted: null });
  }

  function paint(describe) {
    for (const each of cells) {
      const { label, classes = [], content, isActive = false, file, rank } = describe(each.x, each.y);
      const wanted = el("div", { "aria-label": label }, content);
      // Content that has not changed stays, so that its animation does not start again.
      if (!wanted.isEqualNode(each.painted)) {
        each.painted = wanted.cloneNode(true);
        put(each, [...wanted.childNodes]);
      }
      each.ariaLabel = label;
      each.ariaDisabled = String(!isActive);
      each.className = ["cell", ...classes].filter(Boolean).join(" ");
      if (file && each.y === rows - 1) each.dataset.file = file;
      if (rank && each.x === 0) each.dataset.rank = rank;
    }
  }

  return { element, paint, cell: (x, y) => cells[y * columns + x] };
}
