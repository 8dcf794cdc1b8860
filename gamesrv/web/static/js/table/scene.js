// The map and all that is on it, with others' drags and pointers.

import { el, put, putRows, svg } from "../dom.js";
import { socket } from "../socket.js";
import { darkness } from "./darkness.js";
import { pointerTrails } from "./pointers.js";
import { OVER_DARKNESS, UNDER_DARKNESS, imageAddress, isDoor } from "./shapes.js";
import { viewportOf } from "./viewport.js";

export function mapScene(table) {
  const shapes = { ...UNDER_DARKNESS, ...OVER_DARKNESS };
  const layers = Object.fromEntries(Object.keys(shapes).map((kind) => [kind, svg("g")]));
  const [ground, dark, sketch] = [svg("g"), svg("g", { class: "darkness" }), svg("g", { class: "sketch" })];
  const pointers = pointerTrails(table);
  const of = (kinds) => Object.keys(kinds).map((kind) => layers[kind]);
  const canvas = svg("svg", { role: "group", "aria-label": "Map" }, ground, of(UNDER_DARKNESS), dark, of(OVER_DARKNESS), pointers.element, sketch);
  const viewport = viewportOf(canvas, table);
  const note = el("p.note", { role: "status" });
  const handout = el("div.handout");
  /** The latest position of each drag, with the thing's count of moves when it began. */
  const drags = new Map();
  let shownMap = null;
  let shownDark;

  const elementOf = (kind, id) => layers[kind].querySelector(`[data-id="${CSS.escape(id)}"]`);
  const place = (kind, id, { x, y }) => elementOf(kind, id)?.setAttribute("transform", `translate(${x} ${y})`);

  function mayMove(kind, thing) {
    const { you, screen, paused } = table.view;
    if (table.isGameMaster) return "moves" in thing;
    if (!table.isSeated || kind !== "tokens" || paused || thing.locked || screen.interaction === "none") return false;
    return thing.owner === you || (thing.role === "friendly" && (thing.owner === undefined || screen.interaction === "all"));
  }

  function draw() {
    const { view, selected } = table;
    const { map } = view;
    const acting = view.combatants[view.combat.combatantId]?.tokenId;
    if (map.id !== shownMap) viewport.fit();
    shownMap = map.id;
    putRows(ground, map.id ? [map] : [], groundOf);
    for (const [kind, shape] of Object.entries(shapes)) {
      const things = kind === "lights" && !table.isGameMaster ? [] : Object.values(view[kind]);
      const marks = (thing) => ({ cell: map.gridSize, isYours: mayMove(kind, thing), isActing: thing.id === acting, isSelected: selected?.id === thing.id });
      // A map can have thousands of walls, which seldom change.
      const key = [view[kind], map.gridSize, selected?.kind === kind && selected.id];
      if (kind === "walls" && key.every((part, index) => part === layers.walls.key?.[index])) continue;
      layers[kind].key = key;
      const focused = document.activeElement?.dataset?.kind === kind && document.activeElement.dataset.id;
      putRows(layers[kind], things.map((thing) => ({ ...thing, ...marks(thing) })), (thing) => shape(thing, thing.cell));
      if (focused) elementOf(kind, focused)?.focus();
    }
    for (const [key, { kind, id, moves, ...move }] of drags) {
      if (view[kind][id]?.moves === moves) place(kind, id, move);
      else drags.delete(key);
    }
    drawDarkness();
    canvas.classList.toggle("all-seeing", table.isGameMaster);
    note.textContent = noteOn(table);
    put(handout, view.screen.overlayImage && el("img", { src: imageAddress(view.screen.overlayImage), alt: "" }), view.screen.overlayHandoutText && el("p", null, view.screen.overlayHandoutText));
  }

  function drawDarkness(isMoving = false) {
    const { view } = table;
    const inputs = [view.map, view.sights, view.lit, view.torches, view.fog, view.tokens, view.lights];
    if (!isMoving && inputs.every((input, index) => input === shownDark?.[index])) return;
    shownDark = inputs;
    const moving = [...drags.values()].filter((move) => move.polygon).map((move) => [move.id, move]);
    put(dark, view.map.id && darkness(view, { ...view.sights, ...Object.fromEntries(moving) }));
  }

  function showMove(move) {
    const { kind, id, state } = move;
    const thing = table.view[kind][id];
    if (!thing) return;
    if (state === "cancel") drags.delete(`${kind} ${id}`);
    else drags.set(`${kind} ${id}`, { ...move, moves: thing.moves });
    place(kind, id, move);
    elementOf(kind, id)?.classList.toggle("blocked", state === "block");
    if (table.view.sights[id]) drawDarkness(true);
  }

  function live(action) {
    for (const move of action.moves ?? []) showMove(move);
    if (action.type === "point") pointers.show(action);
    if (action.do === "fit") viewport.fit();
    if (action.do === "focus") {
      const { x, y, color, pan } = action.how;
      if (pan) viewport.centre(x, y);
      pointers.show({ id: "focus", x, y, color, player: action.player });
    }
  }

  // The server forgets every drag when it restarts, and their ends are missed while offline.
  const forgetDrags = () => {
    for (const { kind, id } of drags.values()) showMove({ ...table.view[kind][id], kind, id, state: "cancel" });
  };
  socket.on("offline", forgetDrags, table.signal);

  const thingAt = ({ target }) => {
    const { kind, id } = target.closest("[data-kind]")?.dataset ?? {};
    const thing = table.view[kind]?.[id];
    return thing && { kind, thing, mayMove: mayMove(kind, thing), isDoor: kind === "walls" && isDoor(thing) };
  };
  return { element: el("div.map", null, canvas, note, handout), canvas, sketch, viewport, draw, live, thingAt };
}

function groundOf(map) {
  const whole = { width: map.width, height: map.height };
  const cell = map.gridSize;
  const lines = svg("path", { d: `M${cell} 0H0V${cell}`, fill: "none", stroke: map.gridColor, "stroke-opacity": map.gridOpacity, "stroke-width": cell / 30 });
  const pattern = svg("pattern", { id: "cells", patternUnits: "userSpaceOnUse", x: map.gridOffsetX, y: map.gridOffsetY, width: cell, height: cell }, lines);
  return svg(
    "g",
    null,
    svg("rect", { ...whole, class: "parchment" }),
    map.image && svg("image", { ...whole, href: imageAddress(map.image), preserveAspectRatio: "none" }),
    map.gridVisible && map.gridType === "square" && [pattern, svg("rect", { ...whole, fill: "url(#cells)" })],
  );
}

function noteOn({ view, match, isGameMaster }) {
  if (match.state.status === "over") return "This table is closed.";
  if (!view.map.id) return isGameMaster ? "Upload a map, or start with a blank one." : "The game master has not shown a map yet.";
  if (view.paused) return "Paused";
  const isBlind = view.map.lineOfSight && !Object.keys(view.sights).length;
  return !isBlind ? "" : isGameMaster ? "Players see nothing until one of them has a token." : "You have no token to see with yet.";
}
