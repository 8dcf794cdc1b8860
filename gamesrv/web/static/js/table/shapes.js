// How each kind of thing on a map is drawn.

import { svg } from "../dom.js";

const MARKER_CELLS = { tiny: 0.12, small: 0.18, medium: 0.25, large: 0.35, huge: 0.5 };

/** The site may be served under a path, so its addresses are relative. */
export const imageAddress = (image) => image.slice(1);

export const isDoor = (wall) => wall.type === "door" || wall.type === "secretDoor";

/** Its children are drawn around the origin. */
function placed(kind, thing, attributes, ...children) {
  const classes = [kind, thing.hidden && "concealed", thing.isSelected && "selected", attributes.class];
  const transform = `translate(${thing.x ?? 0} ${thing.y ?? 0})`;
  return svg("g", { ...attributes, class: classes.filter(Boolean).join(" "), "data-kind": kind, "data-id": thing.id, transform }, children);
}

const caption = (text, y, cell) => text && svg("text", { y, class: "caption", "font-size": cell / 4.2, "stroke-width": cell / 18 }, text);

function token(thing, cell) {
  const radius = (Math.min(thing.width, thing.height) * thing.scale * cell) / 2.15;
  const classes = [thing.role, thing.isYours && "yours", thing.isActing && "acting"].filter(Boolean).join(" ");
  const face = thing.image
    ? svg("image", { href: imageAddress(thing.image), x: -radius, y: -radius, width: 2 * radius, height: 2 * radius, preserveAspectRatio: "xMidYMid slice", transform: `rotate(${thing.rotation})` })
    : svg("text", { class: "initial", "font-size": radius }, [...(thing.label ?? thing.name)].slice(0, thing.label ? 3 : 1).join(""));
  const attributes = { class: classes, role: thing.isYours ? "button" : "img", tabindex: thing.isYours && 0, "aria-label": thing.name };
  const disc = (kind) => svg("circle", { r: radius, class: kind, "stroke-width": cell / 16 });
  return placed("tokens", thing, attributes, disc("disc"), face, disc("rim"), caption(thing.name, radius + cell / 4, cell));
}

function wall(thing, cell) {
  const line = (kind, width) => svg("polyline", { points: thing.data.join(" "), class: kind, "stroke-width": width });
  if (!isDoor(thing)) return placed("walls", thing, { class: thing.type }, line("reach", cell / 4), line("line", cell / 16));
  const state = thing.door ?? "closed";
  const attributes = { class: `${thing.type} ${state}`, role: "button", tabindex: 0, "aria-label": `${thing.type === "door" ? "Door" : "Secret door"}, ${state}` };
  const [x1, y1, x2, y2] = thing.data;
  const knob = svg("circle", { cx: (x1 + x2) / 2, cy: (y1 + y2) / 2, r: cell / 6, class: "knob", "stroke-width": cell / 25 });
  return placed("walls", thing, attributes, line("reach", cell / 4), line("line", cell / 8), knob);
}

function areaEffect(thing) {
  const { shape, radius, length, width } = thing;
  const outlines = {
    cone: `0 0 ${length} ${-length / 2} ${length} ${length / 2}`,
    line: `0 ${-width / 2} ${length} ${-width / 2} ${length} ${width / 2} 0 ${width / 2}`,
    cube: `0 ${-length / 2} ${length} ${-length / 2} ${length} ${length / 2} 0 ${length / 2}`,
  };
  const points = outlines[shape === "square" ? "cube" : shape];
  const paint = { fill: thing.color, stroke: thing.color, "fill-opacity": thing.opacity * 0.35, transform: `rotate(${(thing.angle * 180) / Math.PI})` };
  return placed("areaEffects", thing, {}, points ? svg("polygon", { points, ...paint }) : svg("circle", { r: radius, ...paint }));
}

function drawing(thing) {
  const [x1, y1, x2, y2] = thing.data;
  const paint = { fill: thing.fillColor ?? "none", stroke: thing.strokeColor, "stroke-width": thing.strokeWidth, opacity: thing.opacity };
  const [width, height] = [Math.abs(x2 - x1), Math.abs(y2 - y1)];
  const forms = {
    rectangle: ["rect", { x: Math.min(x1, x2), y: Math.min(y1, y2), width, height }],
    ellipse: ["ellipse", { cx: (x1 + x2) / 2, cy: (y1 + y2) / 2, rx: width / 2, ry: height / 2 }],
  };
  const [tag, form] = forms[thing.shape] ?? [thing.shape ?? "polyline", { points: thing.data.join(" ") }];
  return placed("drawings", thing, {}, svg(tag, { ...form, ...paint }));
}

function tile(thing) {
  const [width, height] = [thing.width * thing.scale, thing.height * thing.scale];
  const box = { x: -width / 2, y: -height / 2, width, height, opacity: thing.opacity, transform: `rotate(${thing.rotation})` };
  const picture = thing.asset?.resource;
  return placed("tiles", thing, {}, typeof picture === "string" && picture.startsWith("/img/") ? svg("image", { ...box, href: imageAddress(picture) }) : svg("rect", box));
}

/** From the bottom up. The darkness lies between these two lists. */
export const UNDER_DARKNESS = {
  tiles: tile,
  drawings: drawing,
  areaEffects: areaEffect,
  measurements: (thing, cell) => placed("measurements", thing, {}, svg("polyline", { points: thing.data.join(" "), stroke: thing.color, "stroke-width": cell / 14, "stroke-dasharray": cell / 5 })),
};

export const OVER_DARKNESS = {
  walls: wall,
  lights: (thing, cell) => placed("lights", thing, {}, svg("circle", { r: cell / 6, fill: thing.color, "stroke-width": cell / 20 })),
  markers: (thing, cell) => {
    const radius = cell * MARKER_CELLS[thing.size];
    return placed("markers", thing, {}, svg("circle", { r: radius, fill: thing.color, "stroke-width": cell / 25 }), caption(thing.label ?? thing.name, radius + cell / 4, cell));
  },
  tokens: token,
};
