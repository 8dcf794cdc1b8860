// A chat box: the lobby's, or with a match id that room's.

import { el, followingEnd, put, scrollToEnd } from "./dom.js";
import { known } from "./known.js";
import { socket } from "./socket.js";
import { form, playerLink } from "./widgets.js";

export function chatBox(signal, match) {
  const log = chatLog();
  const item = ({ player, text }) => el("li", null, playerLink(player), " ", el("bdi", null, text));
  put(log, (known.chats.get(match) ?? []).map(item));
  requestAnimationFrame(() => scrollToEnd(log));

  const add = (line) => {
    log.append(item(line));
    while (log.children.length > known.chats.get(match).length) log.firstChild.remove();
  };
  socket.on("chat", (line, where) => where === match && followingEnd(log, () => add(line)), signal);

  const send = (text) => socket.ask(match ? `${match} lobby.chat` : "lobby.chat", { text });
  return el("section.panel.chat", null, el("h2", null, "Chat"), log, chatForm(send));
}

export function chatLog() {
  return el("ol.chat-log", { role: "log", "aria-label": "Chat", tabindex: 0 });
}

export function chatForm(send, placeholder = "Say something") {
  const input = el("input", { name: "text", maxlength: 500, autocomplete: "off", placeholder, "aria-label": "Say something" });
  const say = async ({ text }) => {
    if (!text.trim()) return;
    await send(text);
    // What has been typed meanwhile stays.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  };
  return form("chat-form", say, input);
}
