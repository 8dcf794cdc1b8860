// One match, from its waiting room to its replay; and the invite link that leads there.

import { chatBox } from "../chat.js";
import { el, put } from "../dom.js";
import { explain, getMessage } from "../format.js";
import { changeTo, identity, unless, ways } from "../identity.js";
import { known } from "../known.js";
import { Match } from "../match/model.js";
import { gameTable } from "../match/table.js";
import { waitingRoom } from "../match/waiting.js";
import { go, showProblem } from "../router.js";
import { confirmLeaving, setReadyIntent, withPassword } from "../seating.js";
import { socket } from "../socket.js";
import { button, panel } from "../widgets.js";

export async function matchPage(root, signal, id, invite) {
  if (!/^m\d+$/.test(id)) return showProblem(root, "That is not the address of a match.");
  const match = new Match(id, signal);
  const isOpen = await withPassword((keys) => match.open({ invite, ...keys }));
  // What waits for a signal that has aborted already is never stopped.
  if (signal.aborted) return;
  if (!isOpen) return go("lobby", { replace: true });

  if (!match.game && match.state.status === "playing") {
    match.ask("game.unwatch").catch(unless("OFFLINE"));
    return showProblem(root, "To watch this game, use a Webtiles client.");
  }
  socket.on("lobby.closed", (data, closed) => closed === id && showProblem(root, getMessage(data), "The room is closed"), signal);
  const showTable = () => import("../table/page.js").then(({ tablePage }) => signal.aborted || tablePage(root, match, signal));
  const isTable = () => match.isStarted && match.state.game === "tabletop";
  if (isTable()) return showTable();

  const stage = el("div.stage");
  const about = el("section.panel.about");
  put(root, stage, el("aside.stack", null, about, chatBox(signal, id)));
  let scene;
  const draw = () => {
    if (isTable() && !scene.isStarted) {
      scene = { isStarted: true, draw() {} };
      showTable();
    }
    if (scene?.isStarted !== match.isStarted) {
      const hadFocus = stage.contains(document.activeElement);
      root.classList.toggle("started", match.isStarted);
      scene = { isStarted: match.isStarted, draw: (match.isStarted ? gameTable : waitingRoom)({ stage, about }, match, signal) };
      if (hadFocus) root.closest("main").focus({ preventScroll: true });
    }
    scene.draw();
  };
  match.onChange = draw;
  match.onLost = (error) => showProblem(root, explain(error));
  socket.on("known", draw, signal);
  draw();
}

export async function joinPage(root, signal, invite = "") {
  if (identity.account && !identity.isAccount && !(await chooseWho(root, signal))) return;
  let match;
  try {
    ({ match } = await socket.ask("lobby.join", { invite }));
  } catch (error) {
    unless("MATCH_FULL", "WRONG_STATE")(error);
    ({ match } = await socket.ask("game.watch", { invite }));
    return go(`match/${match}/${invite}`, { replace: true });
  }
  // The reply to this comes after the room's settings. Nobody is held to a rated match by a link.
  const { status } = await socket.ask(`${match} game.state`);
  if (status === "waiting" && !known.rooms.get(match)?.settings.rated) {
    setReadyIntent(match, {});
  }
  go(`match/${match}`, { replace: true });
}

/** The account is playing in another tab or a program. True to go on as the guest that this tab is. */
function chooseWho(root, signal) {
  const { name } = identity.account;
  root.classList.add("narrow");
  return new Promise((resolve) => {
    // A change of session shows this page afresh.
    const asAccount = button(`Join as ${name}`, async () => (await confirmLeaving()) && changeTo(ways.takeOverAccount), { class: "primary" });
    const asGuest = !identity.isOnlooker && button(`Join as ${identity.name}`, () => resolve(true));
    const warning = el("p", null, `Joining as ${name} disconnects any other tab or program that plays as ${name}.`);
    put(root, panel("You are invited", warning, el("div.actions", null, asAccount, asGuest)));
    signal.addEventListener("abort", () => resolve(false));
  });
}
