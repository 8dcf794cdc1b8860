// Reporting a player, and what a moderator can do about one.

import { identity } from "./identity.js";
import { socket } from "./socket.js";
import { button, checkbox, choice, dialog, field, toast } from "./widgets.js";

const DURATIONS = [[600, "10 minutes"], [3600, "An hour"], [86400, "A day"], [604800, "A week"], ["", "For good"]];

const reasonField = (required) => field("Reason", { name: "reason", required, maxlength: 200, autocomplete: "off" });

export async function isModerator() {
  return identity.isAccount && Boolean((await socket.ask("session.who", { player: identity.name })).moderator);
}

export async function report(player) {
  const send = ({ reason }) => socket.ask("session.report", { player, reason });
  if (await dialog(`Report ${player}`, "Send the report", reasonField(true), send)) toast("The moderators have your report.");
}

export function measures(player, onDone = () => {}) {
  const duration = () => choice("How long", { name: "seconds" }, DURATIONS, 3600);
  const terms = ({ reason, seconds }) => ({ reason, seconds: Number(seconds) || null });
  const measure = (verb, fields, send) => {
    const ask = async () => (await dialog(`${verb} ${player}`, verb, [reasonField(false), fields()], send)) && (toast("Done."), onDone());
    return button(verb, ask, { class: "danger", "aria-label": `${verb} ${player}` });
  };
  return [
    measure("Mute", duration, (values) => socket.ask("admin.mute", { player, ...terms(values) })),
    measure("Kick", () => null, ({ reason }) => socket.ask("admin.kick", { player, reason })),
    measure(
      "Ban",
      () => [duration(), checkbox("Also everybody at their address", { name: "address" })],
      (values) => socket.ask("admin.ban", { target: player, address: "address" in values, ...terms(values) }),
    ),
  ];
}
