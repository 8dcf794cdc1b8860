// The protocol console: every line that goes by, and a field in which to type one.

import { el, followingEnd, put, scrollToEnd } from "./dom.js";
import { socket } from "./socket.js";
import { button, checkbox, form } from "./widgets.js";

const MOST_LINES = 500;
const SECRET = /("(?:\w*password|\w*token)"\s*:\s*)"(?:[^"\\]|\\.)*"/g;
const EXAMPLE = "REQ 1 session.who";

export function startConsole() {
  const drawer = document.getElementById("console");
  const toggle = document.getElementById("console-toggle");
  const log = el("ol.console-log", { role: "log", "aria-live": "off", "aria-label": "Lines", tabindex: 0 });
  const input = typingField();
  let showsPings = false;

  const note = (direction) => (line) => {
    if (!showsPings && (line === "PING" || line === "PONG")) return;
    const isRefusal = /^(RES \S+ ERR|EVT session\.error) /.test(line);
    const add = () => {
      log.append(el("li", { class: isRefusal ? "refused" : direction }, line.replace(SECRET, '$1"•••"')));
      while (log.children.length > MOST_LINES) log.firstChild.remove();
    };
    // Measuring would lay the page out for every line.
    if (drawer.hidden) add();
    else followingEnd(log, add);
  };
  socket.on("sent", note("sent"));
  socket.on("received", note("received"));

  const setOpen = (isOpen) => {
    drawer.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
    (isOpen ? input : toggle).focus();
    scrollToEnd(log);
  };
  const pings = checkbox("Pings", { onchange: (event) => (showsPings = event.target.checked) });
  const showCommands = async () => {
    const { commands } = await socket.ask("session.help");
    log.append(...commands.map(({ example, summary }) => el("li.note", null, el("b", null, example), ` ${summary}`)));
    scrollToEnd(log);
  };
  const send = () => {
    const line = input.value || EXAMPLE;
    if (line.trim() === "PING") showsPings = pings.firstChild.checked = true;
    scrollToEnd(log);
    socket.send(line);
    input.remember();
  };
  put(
    drawer,
    el("header", null, el("h2", null, "Protocol console"), button("Commands", showCommands), pings, button("Clear", () => put(log)), button("Close", () => setOpen(false))),
    log,
    form("joined", send, input, el("button", null, "Send")),
  );
  toggle.addEventListener("click", () => setOpen(drawer.hidden));
  drawer.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
}

/** Up and Down bring back earlier lines. */
function typingField() {
  const typed = [];
  let index = 0;
  const onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    index = Math.max(0, Math.min(typed.length, index + step));
    input.value = typed[index] ?? "";
  };
  const input = el("input", { placeholder: EXAMPLE, "aria-label": "A line to send", autocomplete: "off", autocapitalize: "none", spellcheck: "false", onkeydown });
  input.remember = () => {
    if (input.value) index = typed.push(input.value);
    input.value = "";
  };
  return input;
}
