// What lies over the parts of a map that the viewer's tokens do not see: walls' shadows, night and fog.

import { svg } from "../dom.js";

/** `sights` has the polygon of each token that sees, where it is just now. */
export function darkness({ map, fog, tokens, lights, lit, torches: torchGlows }, sights) {
  // A little larger than the map, or its edge would shine through.
  const whole = { x: -9, y: -9, width: map.width + 18, height: map.height + 18 };
  const pixels = (units) => (units * map.gridSize) / map.gridScale;
  let count = 0;
  /** A hole in a veil: the polygon, as far as the radius. */
  const hole = ({ x, y, polygon }, radius, sharpUntil = radius) => {
    if (!radius) return svg("polygon", { points: polygon.join(" ") });
    const id = `reach-${++count}`;
    const stops = [svg("stop", { offset: Math.min(0.98, sharpUntil / radius) }), svg("stop", { offset: 1, "stop-opacity": 0 })];
    return [svg("radialGradient", { id, gradientUnits: "userSpaceOnUse", cx: x, cy: y, r: pixels(radius) }, stops), svg("polygon", { points: polygon.join(" "), fill: `url(#${id})` })];
  };
  const veil = (name, opacity, ...holes) => [
    svg("mask", { id: name, maskUnits: "userSpaceOnUse", ...whole }, svg("rect", { ...whole, fill: "#fff" }), holes),
    svg("rect", { ...whole, mask: `url(#${name})`, opacity }),
  ];
  const seen = () => Object.values(sights).map((sight) => hole(sight, Math.max(0, map.losVisionLimit)));
  const glow = (area, radius, sharpUntil) => radius > 0 && hole(area, radius, sharpUntil);
  const lamps = () => Object.entries(lit).map(([id, area]) => glow(area, lights[id].radiusMax, lights[id].radiusMin));
  const torches = () =>
    Object.entries(sights).map(([id, sight]) => {
      const vision = tokens[id]?.vision ?? {};
      return [vision.light && glow(sight, vision.lightRadiusMax, vision.lightRadiusMin), vision.dark && glow(sight, vision.darkRadiusMax)];
    });
  const drawTorchGlows = () => Object.values(torchGlows).map((area) => glow(area, area.radiusMax, area.radiusMin));
  const patches = () => Object.values(fog).map(({ data, covers }) => svg("polygon", { points: data.join(" "), fill: covers ? "#fff" : "#000" }));
  return [
    map.lineOfSight && veil("shadows", 1, seen()),
    map.lineOfSight && map.losDaylight < 1 && veil("night", 1 - map.losDaylight, lamps(), torches(), drawTorchGlows()),
    map.fogOfWar && veil("fog", 1, patches(), map.fogExploration && seen()),
  ];
}
