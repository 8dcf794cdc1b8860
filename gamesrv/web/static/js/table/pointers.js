// Where people point on the map: a trail for each, which soon goes.

import { put, svg } from "../dom.js";

const POINTER_MILLISECONDS = 2500;
const POINTER_POINTS = 40;

export function pointerTrails(table) {
  const element = svg("g", { class: "pointers" });
  const trails = new Map();

  function show({ id, x, y, player, color = "#d9822b" }) {
    const cell = table.view.map.gridSize ?? 50;
    const key = `${player} ${id}`;
    const trail = trails.get(key) ?? { points: [], element: element.appendChild(svg("g", { role: "img", "aria-label": `${player} points` })) };
    trails.set(key, trail);
    trail.points = [...trail.points.slice(-POINTER_POINTS), `${x} ${y}`];
    const name = svg("text", { x, y: y - cell / 3, class: "caption", "font-size": cell / 3.5, "stroke-width": cell / 16 }, player);
    put(trail.element, svg("polyline", { points: trail.points.join(" "), stroke: color, "stroke-width": cell / 10 }), svg("circle", { cx: x, cy: y, r: cell / 6, fill: color }), name);
    clearTimeout(trail.timer);
    trail.timer = setTimeout(() => trails.delete(key) && trail.element.remove(), POINTER_MILLISECONDS);
  }
  return { element, show };
}
