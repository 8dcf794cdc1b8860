// Taking, leaving and clearing a seat in the match that is shown.

import { forget } from "../known.js";
import { go } from "../router.js";
import { join, setReadyIntent } from "../seating.js";

export async function takeSeat(match) {
  await join(match.id, match.keys);
  await match.open(match.keys);
}

export async function leave(match) {
  await match.ask("lobby.leave");
  forget(match.id);
  setReadyIntent(match.id, { isReady: false });
  go("lobby");
}

export async function kick(match, player) {
  match.keys.invite = (await match.ask("lobby.kick", { player })).invite;
  match.onChange();
}
