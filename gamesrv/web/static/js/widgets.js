// Buttons, forms, dialogs and notices that all the pages share.

import { el } from "./dom.js";
import { explain } from "./format.js";

const TOAST_MILLISECONDS = 6000;
const MOST_TOASTS = 3;

export function toast(text) {
  const toasts = document.getElementById("toasts");
  const note = toasts.appendChild(el("p", null, text));
  if (toasts.children.length > MOST_TOASTS) toasts.firstChild.remove();
  setTimeout(() => note.remove(), TOAST_MILLISECONDS);
  return note;
}

export function complain(error) {
  toast(explain(error));
}

/** A handler that ignores further calls until it is done, and that reports what goes wrong. */
function guarded(work, report) {
  let isBusy = false;
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await work(event);
    } catch (error) {
      report(error);
    } finally {
      isBusy = false;
    }
  };
}

export function button(label, work, attributes) {
  return el("button", { type: "button", onclick: guarded(work, complain), ...attributes }, label);
}

/** `submit` gets the values by name. What it throws is shown in the form. */
export function form(className, submit, ...children) {
  const problem = el("p.problem", { role: "alert" });
  const onsubmit = guarded(
    (event) => {
      problem.textContent = "";
      return submit(Object.fromEntries(new FormData(event.target)), event.target);
    },
    (error) => (problem.textContent = explain(error)),
  );
  return el("form", { class: className, onsubmit }, children, problem);
}

export function field(label, attributes) {
  const input = el("input", { autocapitalize: "none", spellcheck: "false", ...attributes });
  return el("label.field", null, el("span", null, label), input);
}

export function lines(label, attributes, text) {
  return el("label.field", null, el("span", null, label), el("textarea", { rows: 3, ...attributes }, text));
}

export function choice(label, attributes, options, selected) {
  const items = options.map(([value, text]) => el("option", { value, selected: value === selected }, text));
  return el("label.field", null, el("span", null, label), el("select", attributes, items));
}

export function checkbox(label, attributes) {
  return el("label.check", null, el("input", { type: "checkbox", ...attributes }), label);
}

export function panel(title, ...children) {
  return el("section.panel", null, el("h2", null, title), children);
}

/** A text to copy. The clipboard's own interface is missing on plain HTTP. */
export function copyable(label, value) {
  const input = el("input", { value, readonly: true, "aria-label": label, onfocus: () => input.select() });
  const copy = button("Copy", async () => {
    input.select();
    if (navigator.clipboard) await navigator.clipboard.writeText(value);
    else document.execCommand("copy");
    copy.textContent = "Copied";
  });
  return el("div.joined", null, input, copy);
}

/** Resolves to true once `submit` has succeeded, or to false if the dialog is dismissed. */
export function dialog(title, verb, children, submit = () => {}) {
  return new Promise((resolve) => {
    const finish = async (values) => {
      await submit(values);
      box.close("done");
    };
    const buttons = el("div.actions", null, button("Cancel", () => box.close()), el("button.primary", null, verb));
    const onclose = () => {
      box.remove();
      resolve(box.returnValue === "done");
    };
    const box = el("dialog", { "aria-label": title, onclose }, el("h2", null, title), form("stack", finish, children, buttons));
    document.body.appendChild(box).showModal();
  });
}

export function playerLink(name) {
  const text = el("bdi", null, name);
  // A name with a colon is a bot's, and has no profile.
  return name.includes(":") ? text : el("a.player", { href: `#player/${encodeURIComponent(name)}` }, text);
}

export function playerLinks(names) {
  return names.flatMap((name, index) => [index ? (names.length === 2 ? " v " : ", ") : null, playerLink(name)]);
}

export function table(headings, body) {
  const head = el("tr", null, headings.map((text) => el("th", { scope: "col" }, text)));
  return el("table", null, el("thead", null, head), body);
}

export function row(...cells) {
  return el("tr", null, cells.map((cell) => el("td", null, cell)));
}
