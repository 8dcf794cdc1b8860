// A tabletop: the map, with its tools above and the panels beside it.

import { el, put } from "../dom.js";
import { explain } from "../format.js";
import { identity, unless } from "../identity.js";
import { known } from "../known.js";
import { setTitle, showProblem } from "../router.js";
import { socket } from "../socket.js";
import { complain } from "../widgets.js";
import { initiativePanel } from "./initiative.js";
import { inspector } from "./inspector.js";
import { mapsPanel } from "./maps.js";
import { messagesPanel } from "./messages.js";
import { peoplePanel } from "./people.js";
import { mapScene } from "./scene.js";
import { toolbar } from "./toolbar.js";

export function tablePage(root, match, signal) {
  /** What all the parts share. */
  const table = {
    match,
    signal,
    /** The kind and id of what the game master is editing. */
    selected: null,
    get view() {
      return match.state.view;
    },
    get isSeated() {
      return match.canAct;
    },
    get isGameMaster() {
      return this.isSeated && this.view.players?.[this.view.gameMaster] === identity.name;
    },
    /** It throws any refusal, where `act` shows it. */
    send: (type, fields) => match.send({ type, ...fields }),
    act: (type, fields) => table.send(type, fields).catch(complain),
    whisper: (type, fields) => table.send(type, fields).catch(unless("OFFLINE", "NOT_ALLOWED")),
    change: (kind, item) => table.act("put", { kind, items: [item] }),
    select(kind, id) {
      table.selected = kind ? { kind, id } : null;
      draw();
    },
  };
  const scene = mapScene(table);
  const parts = [toolbar(table, scene), scene, ...[inspector, initiativePanel, messagesPanel, mapsPanel, peoplePanel].map((part) => part(table))];
  const [tools, map, ...panels] = parts.map((part) => part.element);
  root.className = "page table-page";
  put(root, el("div.tabletop", null, tools, map), el("aside.stack", null, panels));

  function draw() {
    setTitle(match.room?.settings.name ?? "Tabletop");
    if (table.view) for (const part of parts) part.draw();
  }
  match.onChange = draw;
  match.onLive = scene.live;
  match.onLost = (error) => showProblem(root, explain(error));
  socket.on("known", draw, signal);
  draw();
}
