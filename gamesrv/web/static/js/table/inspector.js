// For the game master: the fields of the thing that is selected.

import { el } from "../dom.js";
import { button } from "../widgets.js";
import { editors, redraw } from "./editing.js";
import { isDoor } from "./shapes.js";
import { uploader } from "./uploading.js";

const TITLES = { tokens: "Token", markers: "Marker", lights: "Light", walls: "Wall", tiles: "Tile", areaEffects: "Area effect", drawings: "Drawing", measurements: "Measurement" };
const ROLES = [["hostile", "Hostile"], ["neutral", "Neutral"], ["friendly", "Friendly"]];
const WALLS = [["normal", "Wall"], ["door", "Door"], ["secretDoor", "Secret door"], ["invisible", "Window"], ["ethereal", "Curtain"]];
const DOORS = [["closed", "Closed"], ["open", "Open"], ["locked", "Locked"]];

export function inspector(table) {
  const [heading, body] = [el("h2"), el("div")];
  const element = el("section.panel", { "aria-label": "Selection" }, heading, body);

  function fields(kind, thing) {
    const save = (changes) => table.change(kind, { id: thing.id, ...changes });
    const { text, lines, number, flag, pick } = editors(thing, save);
    const players = [[null, "Nobody"], ...Object.entries(table.view.players).map(([seat, name]) => [Number(seat), name])];
    // vision.enabled defaults to true, so a torch alone would make a friendly token see for the players.
    let isVisionEnabled = thing.vision?.enabled ?? "owner" in thing;
    const saveVision = ({ vision, ...changes }) => {
      isVisionEnabled = vision.enabled ?? isVisionEnabled;
      return save({ ...changes, vision: { ...vision, enabled: isVisionEnabled } });
    };
    const createVisionFlag = editors({ vision: { ...thing.vision, enabled: isVisionEnabled } }, saveVision).flag;
    const assign = (_, owner) => saveVision({ owner, vision: { enabled: owner !== null }, ...(owner !== null && { role: "friendly", hidden: false }) });
    const size = ({ width }) => save({ width, height: width });
    const own = {
      tokens: () => [
        [text("Name", "name"), pick("Player", "owner", players, assign), pick("Side", "role", ROLES), editors(thing, size).number("Size in cells", "width")],
        [flag("Hidden", "hidden"), flag("Locked", "locked"), createVisionFlag("Torch", "vision.light"), createVisionFlag("Darkvision", "vision.dark")],
        ("owner" in thing || thing.role === "friendly") && createVisionFlag("Sees for players", "vision.enabled"),
        el("div.wide", null, lines("Notes, for you alone", "notes")),
      ],
      markers: () => [text("Label", "label"), flag("Hidden", "hidden"), el("div.wide", null, lines("Notes", "notes"))],
      lights: () => [number("Bright", "radiusMin"), number("Dim", "radiusMax"), flag("Lit", "enabled")],
      walls: () => [pick("Kind", "type", WALLS), isDoor(thing) && pick("State", "door", DOORS)],
    };
    const enlist = () => table.change("combatants", { tokenId: thing.id, initiative: 0 });
    const forTokens = kind === "tokens" && [!isEnlisted(thing) && button("Add to initiative", enlist), uploader(table, "Picture", "token", save)];
    const remove = button("Remove", () => table.send("remove", { kind, ids: [thing.id] }), { class: "danger" });
    const [doorLabel, state] = thing.door === "open" ? ["Close the door", "closed"] : ["Open the door", "open"];
    const doorButton = kind === "walls" && isDoor(thing) && button(doorLabel, () => table.send("door", { id: thing.id, state }));
    return [own[kind]?.() ?? flag("Hidden", "hidden"), el("div.actions.wide", null, forTokens, doorButton, remove)];
  }
  const isEnlisted = ({ id }) => Object.values(table.view.combatants).some(({ tokenId }) => tokenId === id);

  function draw() {
    const { kind, id } = table.selected ?? {};
    const thing = table.isGameMaster && table.view[kind]?.[id];
    element.hidden = !thing;
    if (!thing) return;
    heading.textContent = TITLES[kind];
    redraw(body, { ...thing, x: 0, y: 0, moves: 0, players: table.view.players, isEnlisted: isEnlisted(thing) }, () => fields(kind, thing));
  }
  return { element, draw };
}
