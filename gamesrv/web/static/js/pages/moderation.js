// For moderators: the open reports, and the bans and mutes that are in force.

import { el, put, putRows } from "../dom.js";
import { unless } from "../identity.js";
import { measures } from "../moderating.js";
import { setTitle } from "../router.js";
import { socket } from "../socket.js";
import { button, panel, playerLink, row, table } from "../widgets.js";

const MOST_PAGES = 5;

const moment = (seconds) => new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function moderationPage(root, signal) {
  setTitle("Reports");
  const [reports, sanctions] = [el("ul.reports", { "data-empty": "No report is open." }), el("tbody")];
  const all = async (command, key) => (await socket.askPages(command, {}, MOST_PAGES)).flatMap((page) => page[key]);
  const load = async () => {
    putRows(reports, await all("admin.reports", "reports"), reportItem);
    putRows(sanctions, await all("admin.sanctions", "sanctions"), sanctionRow);
  };
  const reportItem = ({ report, time, by, player, reason, chat, note }) =>
    el(
      "li.stack",
      null,
      el("p", null, playerLink(by), " reported ", playerLink(player), ": ", el("bdi", null, reason), " ", el("span.muted", null, moment(time))),
      note && el("p", null, el("strong", null, note)),
      el("ol", { "data-empty": "No chat goes with it." }, chat.map((line) => el("li", null, el("span.muted", null, line.match ?? "lobby"), " ", playerLink(line.player), " ", el("bdi", null, line.text)))),
      el("div.actions", null, measures(player, load), button("Close the report", () => socket.ask("admin.resolve", { report }).finally(load))),
    );
  const sanctionRow = ({ kind, target, until, reason, by }) => {
    const lift = () => socket.ask(`admin.un${kind}`, kind === "ban" ? { target } : { player: target }).finally(load);
    const action = button("Lift", lift, { class: "small", "aria-label": `Lift the ${kind} on ${target}` });
    return row(el("bdi", null, target), `${kind} by ${by}`, until ? moment(until) : "For good", el("bdi", null, reason), action);
  };
  for (const name of ["refresh", "session.notice"]) socket.on(name, () => load().catch(unless("OFFLINE")), signal);
  await load();
  root.classList.add("narrow", "stack");
  put(root, el("section.panel", null, el("h1", null, "Reports"), reports), panel("Bans and mutes", table(["Name", "What", "Until", "Reason", ""], sanctions)));
}
