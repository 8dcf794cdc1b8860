// Fields that change a thing as soon as they are changed.

import { el } from "../dom.js";
import { checkbox, choice, field, lines } from "../widgets.js";

/** `save` gets the changed field. A dotted name is a field of a field. */
export function editors(thing, save) {
  const read = (name) => name.split(".").reduce((value, part) => value?.[part], thing);
  const write = (name, value) => save(name.split(".").reduceRight((inner, part) => ({ [part]: inner }), value));
  return {
    text: (label, name) => field(label, { name, value: read(name) ?? "", maxlength: 200, onchange: ({ target }) => write(name, target.value || null) }),
    lines: (label, name) => lines(label, { name, maxlength: 4000, onchange: ({ target }) => write(name, target.value || null) }, read(name) ?? ""),
    number: (label, name, step = "any") => field(label, { name, type: "number", step, value: read(name), onchange: ({ target }) => write(name, target.value === "" ? null : Number(target.value)) }),
    flag: (label, name) => checkbox(label, { name, checked: Boolean(read(name)), onchange: ({ target }) => write(name, target.checked) }),
    pick: (label, name, options, onPick = write) => {
      const onchange = ({ target }) => onPick(name, options[target.selectedIndex][0]);
      return choice(label, { name, onchange }, options, read(name) ?? null);
    },
  };
}

/** Draw a form again only if what it shows has changed, and leave the keyboard where it was. */
export function redraw(parent, shows, render) {
  const key = JSON.stringify(shows);
  if (parent.shows === key) return;
  const active = parent.contains(document.activeElement) && document.activeElement;
  const isSameThing = parent.thingId === shows.id;
  [parent.shows, parent.thingId] = [key, shows.id];
  const fresh = el("div.fields", null, render());
  const twin = isSameThing && active?.name && fresh.querySelector(`[name="${active.name}"]`);
  // What is being typed is not saved yet, so that field stays, with its text.
  const typed = twin && active.matches("textarea, input:not([type=checkbox], [type=file])") && active.value !== active.defaultValue ? active.value : null;
  parent.replaceChildren(fresh);
  if (twin) twin.focus();
  if (typed !== null && typed !== twin.value) {
    twin.value = typed;
    twin.addEventListener("blur", () => twin.value === typed && twin.dispatchEvent(new Event("change")), { once: true });
  }
}
