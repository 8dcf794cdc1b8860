// Choosing a tool, and handing it the presses and keys that come to the map.

import { el, put, putRows } from "../dom.js";
import { button } from "../widgets.js";
import { dragOf, tools } from "./tools.js";

const MILLISECONDS_BETWEEN_POSITIONS = 33;
// A press that strays no further than this many pixels is a click.
const SLACK = 4;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const rounded = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });

export function toolbar(table, scene) {
  const choices = el("div.actions", { role: "toolbar", "aria-label": "Tools" });
  const all = tools(table, scene);
  let tool = "Move";
  let press = null;

  const useDoor = ({ id, door }) => table.act("door", { id, state: door === "open" ? "closed" : "open" });
  function moveOrPan(event, first) {
    const { kind, thing, mayMove, isDoor } = scene.thingAt(event) ?? {};
    if (table.isGameMaster) table.select(kind, thing?.id);
    if (mayMove) return dragOf(table, kind, thing, first);
    return { pans: true, end: (point, isClick) => isClick && isDoor && table.isSeated && !table.isGameMaster && useDoor(thing) };
  }

  /** Each from where the one before has ended. */
  let steps = Promise.resolve();
  function step(kind, id, dx, dy) {
    const take = (thing = table.view[kind][id]) => thing && table.act("drop", { kind, id, x: thing.x + dx, y: thing.y + dy });
    steps = steps.then(() => take());
  }

  const { canvas, viewport } = scene;
  canvas.addEventListener("pointerdown", (event) => {
    if (press || event.button === 2 || !table.view.map.id) return;
    const exact = viewport.pointOf(event);
    const work = event.button === 1 ? { pans: true } : tool === "Move" ? moveOrPan(event, rounded(exact)) : all[tool](rounded(exact));
    press = { ...work, exact, down: event, sentAt: 0, isClick: true };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.down.pointerId) return;
    press.isClick &&= Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY) <= SLACK;
    const point = viewport.pointOf(event);
    if (press.isClick) return;
    if (press.pans) return viewport.pan(point.x - press.exact.x, point.y - press.exact.y);
    // The last position of a quick stroke is sent too, or the drag would cut a corner.
    const now = press;
    now.latest = rounded(point);
    now.timer ??= setTimeout(() => {
      [now.timer, now.sentAt] = [null, performance.now()];
      now.move?.(now.latest);
    }, now.sentAt + MILLISECONDS_BETWEEN_POSITIONS - performance.now());
  });
  const finish = (how) => (event) => {
    if (!press || (event.pointerId !== undefined && event.pointerId !== press.down.pointerId)) return;
    const ended = press;
    press = null;
    clearTimeout(ended.timer);
    put(scene.sketch);
    if (how === "cancel") return ended.cancel?.();
    ended.end?.(rounded(viewport.pointOf(event)), ended.isClick);
    if (["Token", "Marker", "Light"].includes(tool)) choose("Move");
  };
  canvas.addEventListener("pointerup", finish("end"));
  canvas.addEventListener("pointercancel", finish("cancel"));
  addEventListener("keydown", (event) => event.key === "Escape" && finish("cancel")(event), { signal: table.signal });
  canvas.addEventListener("keydown", (event) => {
    const { kind, thing, mayMove, isDoor } = scene.thingAt(event) ?? {};
    const [dx, dy] = (STEPS[event.key] ?? []).map((cells) => cells * table.view.map.gridSize);
    if (mayMove && event.key in STEPS) step(kind, thing.id, dx, dy);
    else if (thing && ["Enter", " "].includes(event.key)) table.isGameMaster ? table.select(kind, thing.id) : isDoor && table.isSeated && useDoor(thing);
    else return;
    event.preventDefault();
  });

  function choose(name) {
    tool = name;
    draw();
  }
  function draw() {
    const names = ["Move", ...Object.keys(all)].slice(0, table.isGameMaster ? Infinity : table.isSeated ? 2 : 0);
    if (!names.includes(tool)) tool = "Move";
    canvas.dataset.tool = tool;
    putRows(choices, names, (name) => button(name, () => choose(name), { class: "small" }));
    for (const each of choices.children) each.ariaPressed = each.textContent === tool;
  }
  const small = (label, name, work) => button(label, work, { class: "small", "aria-label": name, title: name });
  const zooming = el("div.actions", null, small("−", "Zoom out", () => viewport.zoom(1 / 1.4)), small("+", "Zoom in", () => viewport.zoom(1.4)), small("Fit", "Fit the map", viewport.fit));
  return { element: el("div.tools", null, choices, zooming), draw };
}
