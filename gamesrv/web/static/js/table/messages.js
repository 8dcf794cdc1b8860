// The table's chat, with its dice.

import { chatForm, chatLog } from "../chat.js";
import { el, followingEnd, putRows } from "../dom.js";
import { button, playerLink } from "../widgets.js";

const DICE = [4, 6, 8, 10, 12, 20];

export function messagesPanel(table) {
  const log = chatLog();
  const say = (text) => table.send("say", { text });
  const dice = DICE.map((sides) => button(`d${sides}`, () => say(`/r d${sides}`), { class: "small" }));
  const controls = el("div.stack", null, chatForm(say, "Say something, or /r 2d20kh+3"), el("div.actions.dice", null, dice));

  const roll = ({ name, formula, detail, result }) => [
    el("span.muted", null, "rolls ", name && [el("bdi", null, name), " "], `${formula}: ${detail} = `),
    el("strong.result", null, result),
  ];
  const line = ({ type, source, content }) => el("li", null, playerLink(source), " ", type === "roll" ? roll(content) : el("bdi", null, content));

  function draw() {
    followingEnd(log, () => putRows(log, Object.values(table.view.messages), line));
    controls.hidden = !table.isSeated;
  }
  return { element: el("section.panel.chat", null, el("h2", null, "Chat"), log, controls), draw };
}
