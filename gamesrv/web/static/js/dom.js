// Making elements. Strings always become text, never markup.

export function el(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  return fill(element, attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace the children. False, null and undefined are left out, and arrays are flattened. */
export function put(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/** Show a list, and leave alone the rows that have not changed, which keeps the focus in them. */
export function putRows(parent, items, render) {
  const old = new Map([...parent.children].map((row) => [row.shows, row]));
  const rows = items.map((item) => {
    const shows = JSON.stringify(item);
    return old.get(shows) ?? Object.assign(render(item), { shows });
  });
  const wanted = new Set(rows);
  for (const row of [...parent.children]) if (!wanted.has(row)) row.remove();
  rows.forEach((row, index) => {
    if (parent.children[index] !== row) parent.insertBefore(row, parent.children[index] ?? null);
  });
}

export function scrollToEnd(log) {
  log.scrollTop = log.scrollHeight;
}

/** Change a log, and follow its end unless the reader has scrolled back. */
export function followingEnd(log, change) {
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
  change();
  if (wasAtEnd) scrollToEnd(log);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child !== false && child != null);
}
