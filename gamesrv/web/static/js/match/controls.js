// The buttons beside a board: draw and resign in play, and rematch and the link after it.

import { el, putRows } from "../dom.js";
import { listed } from "../format.js";
import { identity } from "../identity.js";
import { known } from "../known.js";
import { go, link } from "../router.js";
import { enterOfferedRoom } from "../seating.js";
import { socket } from "../socket.js";
import { button, copyable, dialog } from "../widgets.js";
import { leave, takeSeat } from "./seat.js";

export function controls(match) {
  const element = el("div.actions");
  const rematchOffer = () => [...known.offers].find(([, offer]) => offer.ended === match.id) ?? [];
  const rematch = async () => enterOfferedRoom((await match.ask("lobby.rematch")).match);
  const draw = () => match.act({ type: "draw" });
  const work = {
    "Offer a draw": draw,
    "Accept the draw": draw,
    Resign: () => dialog("Resign this game?", "Resign", [], () => match.act({ type: "resign" })),
    Rematch: rematch,
    "Accept the rematch": rematch,
    Decline: () => socket.ask(`${rematchOffer()[0]} lobby.decline`),
    "Watch the rematch": () => go(`match/${rematchOffer()[0]}${match.keys.invite ? `/${match.keys.invite}` : ""}`),
    "Take a seat": () => takeSeat(match),
    Leave: () => leave(match),
    Link: () => dialog("A link to this match", "Done", copyable("Link", link(match.place))),
    Download: () => download(match),
  };

  function shown() {
    const { status, draw_offers: offers = [] } = match.state;
    const [, offer] = rematchOffer();
    if (status === "over") {
      const again = match.seat === null ? [offer && "Watch the rematch"] : offer ? ["Accept the rematch", "Decline"] : ["Rematch"];
      return [offer && { note: `${offer.player} offers a rematch.` }, ...again, "Link", match.game?.export && "Download"];
    }
    if (match.game.lasting) return [!match.canAct && !match.game.needs_own_client && "Take a seat", known.seats.has(match.id) && "Leave", "Link"].filter(Boolean);
    if (!match.canAct) return ["Link"];
    if (offers.includes(identity.name)) return [{ note: "You have offered a draw." }, "Resign"];
    const couldAgree = match.state.players.length > 1 && !match.state.players.some((name) => name.startsWith("bot:"));
    return offers.length ? [{ note: `${listed(offers)} offers a draw.` }, "Accept the draw", "Resign"] : [couldAgree && "Offer a draw", "Resign"];
  }

  const render = (item) =>
    item.note ? el("p", { role: "status" }, item.note) : button(item, work[item], { class: /^(Accept|Rematch)/.test(item) && "primary" });
  return { element, draw: () => putRows(element, shown().filter(Boolean), render) };
}

async function download(match) {
  const pages = await socket.askPages(`${match.id} game.export`, match.keys);
  const href = URL.createObjectURL(new Blob(pages.map((page) => page.text)));
  el("a", { href, download: `${match.id}.${pages[0].format}` }).click();
  URL.revokeObjectURL(href);
}
