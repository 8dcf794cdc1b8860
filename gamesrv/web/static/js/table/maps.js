// For the game master: the maps, the settings of the one that is shown, and what players may do.

import { el, putRows } from "../dom.js";
import { button, dialog, toast } from "../widgets.js";
import { editors, redraw } from "./editing.js";
import { uploader } from "./uploading.js";

const INTERACTIONS = [["token", "Their own tokens"], ["all", "All friendly tokens"], ["none", "Nothing"]];
const VISIONS = [["always", "Shared"], ["partial", "Their own on their turn"], ["never", "Their own"]];

export function mapsPanel(table) {
  const [list, settings] = [el("ul.lines"), el("div")];
  const addBlank = async () => {
    const { ids } = await table.send("put", { kind: "maps", items: [{ name: "Blank map", width: 1500, height: 1000 }] });
    if (!table.view.map.id) await table.send("show_map", { id: ids[0] });
  };
  const added = ({ map }) => map === table.view.map.id || toast("The map is in the list. Players see it when you show it.");
  const buttons = el("div.actions", null, uploader(table, "Upload a map", "map", added), button("Blank map", addBlank));
  const element = el("section.panel", null, el("h2", null, "Maps"), list, buttons, el("details", null, el("summary", null, "Settings"), settings));

  const row = ({ id, name, isShown }) => {
    const remove = () => dialog(`Remove ${name}?`, "Remove it", el("p", null, "Its tokens and walls go with it."), () => table.send("remove", { kind: "maps", ids: [id] }));
    const show = button("Show", () => table.send("show_map", { id }), { class: "small", "aria-label": `Show ${name}` });
    return el("li", null, el("bdi", null, name), isShown ? el("span.muted", null, "Shown") : show, button("×", remove, { class: "small", "aria-label": `Remove ${name}` }));
  };

  function fields() {
    const { map, screen, paused } = table.view;
    const ofMap = editors(map, (changes) => table.change("maps", { id: map.id, ...changes }));
    const ofScreen = editors(screen, (changes) => table.act("set_screen", { screen: changes }));
    return [
      map.id && [ofMap.text("Name", "name"), ofMap.number("Pixels to a cell", "gridSize"), ofMap.flag("Grid", "gridVisible"), ofMap.flag("Snap to it", "gridSnap")],
      map.id && [ofMap.flag("Line of sight", "lineOfSight"), ofMap.flag("Fog", "fogOfWar"), ofMap.number("Daylight, 0 to 1", "losDaylight", 0.1)],
      [ofScreen.pick("Players move", "interaction", INTERACTIONS), ofScreen.pick("Players' sight", "sharedVision", VISIONS)],
      editors({ paused }, (changes) => table.act("pause", { on: changes.paused })).flag("Paused", "paused"),
    ];
  }

  function draw() {
    element.hidden = !table.isGameMaster;
    if (element.hidden) return;
    const { maps, map, screen, paused } = table.view;
    putRows(list, Object.values(maps).map(({ id, name }) => ({ id, name, isShown: id === map.id })), row);
    redraw(settings, { ...map, screen, paused }, fields);
  }
  return { element, draw };
}
