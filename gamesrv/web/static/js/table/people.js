// Who is at the table, and how others get there.

import { el, putRows } from "../dom.js";
import { kick, leave, takeSeat } from "../match/seat.js";
import { link } from "../router.js";
import { button, copyable, dialog, playerLink } from "../widgets.js";
import { addressesDialog } from "./addresses.js";

export function peoplePanel(table) {
  const { match } = table;
  const [list, buttons] = [el("ul.lines"), el("div.actions")];
  const work = {
    Invite: () => dialog("Invite players", "Done", copyable("Invite link", link(`join/${match.keys.invite}`))),
    "Encounter+": () => addressesDialog(table),
    "Take a seat": () => takeSeat(match),
    Leave: () => leave(match),
    "Close the table": () => dialog("Close this table for good?", "Close it", el("p", null, "Its maps and tokens cannot be played on again."), () => table.send("close")),
  };
  const manage = (player) => {
    const step = (label, warning, change) => button(label, () => dialog(`${label}?`, "Yes", el("p", null, warning), change));
    return dialog(player, "Done", [
      step("Make game master", `${player} will see all that is hidden, and you will be a player.`, () => match.ask("lobby.host", { player })),
      step("Remove from the table", "The invite link changes, and their addresses stop working.", () => kick(match, player)),
    ]);
  };
  const row = ({ player, role, mayManage }) =>
    el("li", null, playerLink(player), el("span.muted", null, role), mayManage && button("…", () => manage(player), { class: "small", "aria-label": `Manage ${player}` }));

  function draw() {
    const { view, isGameMaster, isSeated } = table;
    const isAway = (name) => match.room?.players?.some(({ player, online }) => player === name && !online);
    const rows = Object.entries(view.players ?? {}).map(([seat, player]) => {
      const runsIt = Number(seat) === view.gameMaster;
      return { player, role: [runsIt && "Game master", isAway(player) && "Away"].filter(Boolean).join(" · "), mayManage: isGameMaster && !runsIt };
    });
    putRows(list, rows, row);
    const labels = match.state.status === "over" ? [] : isSeated ? ["Invite", "Encounter+", isGameMaster ? "Close the table" : "Leave"] : ["Take a seat"];
    putRows(buttons, labels, (label) => button(label, work[label]));
  }
  return { element: el("section.panel", null, el("h2", null, "At the table"), list, buttons), draw };
}
