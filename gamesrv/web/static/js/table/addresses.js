// The addresses by which Encounter+ clients come to a table.

import { el, put, putRows } from "../dom.js";
import { button, copyable, dialog } from "../widgets.js";

export async function addressesDialog(table) {
  const { match } = table;
  const [made, list] = [el("div.stack"), el("ul.lines", { "data-empty": "None is in use." })];
  const revoke = (id) => match.ask("game.revoke", { id }).then(() => put(made)).then(load);
  const row = ({ id, player, display }) => {
    const name = `${display ? "Display" : player} ${id}`;
    return el("li", null, el("bdi", null, name), button("Revoke", () => revoke(id), { class: "small", "aria-label": `Revoke ${name}` }));
  };
  const load = async () => putRows(list, (await match.ask("game.keys")).keys, row);
  const make = (display) => async () => {
    const { host, pathname } = new URL(`t/${(await match.ask("game.key", { display })).token}`, location.href);
    put(made, copyable("Address", host + pathname), el("p.muted", null, "Give it to the web client as its remote host. It is shown only now. Add #code=1 to the client's URL to sign in."));
    await load();
  };
  await load();
  const about = el("p", null, "Whoever has an address of yours plays as you.", table.isGameMaster && " That of a display shows only what all players see.");
  await dialog("Addresses for Encounter+", "Done", [about, el("div.actions", null, button("New address", make(false)), table.isGameMaster && button("New display", make(true))), made, list]);
}
