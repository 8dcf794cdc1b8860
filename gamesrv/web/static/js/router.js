// Which page the address's fragment names. A page lives until its signal aborts.

import { el, put } from "./dom.js";
import { explain } from "./format.js";
import { identity } from "./identity.js";
import { panel } from "./widgets.js";

const main = document.querySelector("main");
let pages = {};
let leaving = new AbortController();

export function go(place, { replace = false } = {}) {
  if (replace) location.replace(`#${place}`);
  else location.hash = place;
}

/** The page's name, then its arguments. */
export function place() {
  const words = location.hash.replace(/^#\/?/, "").split("/");
  try {
    return words.map(decodeURIComponent);
  } catch {
    return words;
  }
}

export function link(place) {
  return new URL(`#${place}`, location.href).href;
}

export function setTitle(text) {
  document.title = `${text} · gamesrv`;
}

export function startRouter(known) {
  pages = known;
  addEventListener("hashchange", () => {
    show();
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}

export async function show() {
  if (!identity.server) return;
  const [wanted, ...words] = place();
  const name = !identity.name ? "account" : Object.hasOwn(pages, wanted) ? wanted : "lobby";
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const root = el(`div.page.${name}-page`);
  put(main, root);
  main.dataset.page = name;
  for (const each of document.querySelectorAll(".top a")) {
    each.ariaCurrent = each.hash === `#${name}` ? "page" : null;
  }
  try {
    await pages[name](root, signal, ...words);
  } catch (error) {
    showProblem(root, explain(error));
  }
}

export function showProblem(root, text, heading = "Not here") {
  root.className = "page narrow";
  root.dataset.failed = "";
  put(root, panel(heading, el("p", null, text), el("p", null, el("a", { href: "#lobby" }, "Go to the lobby"))));
}
