// A game's own board if it has one that works, and otherwise the plain one.

import { el, put, svg } from "../dom.js";
import { complain } from "../widgets.js";
import { grid } from "./grid.js";
import { plainBoard } from "./plain.js";

const styleSheets = new Map();

export async function loadBoard(area, match, signal) {
  const fresh = () => {
    put(area, el("div.board"));
    return area.firstChild;
  };
  const plain = () => plainBoard(fresh(), match);
  const { board: path, game } = match.game ?? {};
  if (!path) return plain();
  let board;
  try {
    const [module] = await Promise.all([import(new URL(path, location.href)), loadStyles(path)]);
    const act = (action) => match.act(action).catch(complain);
    area.parentElement.dataset.game = game;
    board = module.default(fresh(), { act, el, svg, grid, signal });
  } catch (error) {
    reportError(error);
    return plain();
  }
  return {
    live: (action) => board.live?.(action),
    show(position) {
      try {
        board.show(position);
      } catch (error) {
        reportError(error);
        (board = plain()).show(position);
      }
    },
  };
}

function loadStyles(path) {
  if (!styleSheets.has(path)) {
    const href = path.replace(/js$/, "css");
    styleSheets.set(path, new Promise((done) => document.head.append(el("link", { rel: "stylesheet", href, onload: done, onerror: done }))));
  }
  return styleSheets.get(path);
}
