// What a press on the map does: move things, point, or as the game master build.

import { put, svg } from "../dom.js";
import { complain } from "../widgets.js";

/** Each tool gets the first point of a press, and returns what to do at its `move`, `end` and `cancel`. */
export function tools(table, scene) {
  const add = async (kind, item) => {
    const { ids } = (await table.change(kind, item)) ?? {};
    if (ids && "x" in item) table.select(kind, ids[0]);
  };
  const onGrid = ({ x, y }, offset = 0) => {
    const { gridSize, gridOffsetX, gridOffsetY } = table.view.map;
    const snap = (value, start) => Math.round((Math.round((value - start) / gridSize - offset) + offset) * gridSize + start);
    return { x: snap(x, gridOffsetX), y: snap(y, gridOffsetY) };
  };
  /** Near a corner of the grid it takes the corner, so that walls meet with no gap. */
  const corner = (point) => {
    const near = onGrid(point);
    return Math.hypot(near.x - point.x, near.y - point.y) < table.view.map.gridSize / 4 ? near : point;
  };
  const drawn = (pointsOf, finish) => (first) => ({
    move: (point) => put(scene.sketch, svg("polygon", { points: pointsOf(corner(first), corner(point)).join(" ") })),
    end: (point, isClick) => isClick || finish(pointsOf(corner(first), corner(point))),
  });
  const line = (from, to) => [from.x, from.y, to.x, to.y];
  const rectangle = (from, to) => [from.x, from.y, to.x, from.y, to.x, to.y, from.x, to.y];
  const fog = (covers) =>
    drawn(rectangle, async (data) => {
      if (!table.view.map.fogOfWar) await table.change("maps", { id: table.view.map.id, fogOfWar: true });
      await add("fog", { data, covers });
    });
  const dropped = (kind, item) => () => ({ end: (point) => add(kind, { ...item, ...onGrid(point, 0.5) }) });
  return {
    Point(first) {
      const id = `p${Date.now()}`;
      const send = (state) => (point) => table.whisper("point", { id, ...point, state });
      send("start")(first);
      return { move: send("control"), end: send("end") };
    },
    // Hidden at first, so that the players do not see it being set up.
    Token: dropped("tokens", { hidden: true }),
    Marker: dropped("markers", { hidden: true }),
    Light: dropped("lights", { color: "#ffd9a0" }),
    Wall: drawn(line, (data) => add("walls", { data })),
    Door: drawn(line, (data) => add("walls", { data, type: "door", door: "closed" })),
    Uncover: fog(false),
    Cover: fog(true),
  };
}

export function dragOf(table, kind, thing, first) {
  const send = (state, { x, y }) => table.send("drag", { kind, id: thing.id, state, x: x + thing.x - first.x, y: y + thing.y - first.y });
  const cancel = () => send("cancel", first).catch(() => {});
  let hasBegun = false;
  let isRefused = false;
  const refused = (error) => {
    if (!isRefused) complain(error);
    isRefused = true;
    cancel();
  };
  return {
    move(point) {
      if (!hasBegun) send("start", first).catch(refused);
      hasBegun = true;
      if (!isRefused) send("control", point).catch(refused);
    },
    async end(point, isClick) {
      if (isClick || isRefused) return;
      await send("end", point).then(({ reached }) => table.send("drop", { kind, id: thing.id, ...reached })).catch(refused);
    },
    cancel,
  };
}
