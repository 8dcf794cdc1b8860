const FILES = "abcdefgh";
const NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const DRAG_PIXELS = 5;

const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const FOOT = "M24 86h52v-5c0-4-3-7-7-7H31c-4 0-7 3-7 7z";
// For each piece: its shapes from back to front, then the lines that are drawn on them.
const PIECES = {
  p: [["M43 48c0 11-3 19-9 26h32c-6-7-9-15-9-26z", ball(50, 31, 11), "M39 42h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z"], ""],
  r: [["M28 18h10v8h7v-8h10v8h7v-8h10v17l-8 7v24l5 8H31l5-8V42l-8-7z"], "M38 42h24M38 66h24"],
  b: [[ball(50, 15, 5), "M50 20c12 9 18 17 18 27 0 7-4 12-8 15l5 12H35l5-12c-4-3-8-8-8-15 0-10 6-18 18-27z"], "M56 35l-7 12M42 62h16"],
  n: [["M32 74c0-12 13-16 17-28-5 4-10 4-14 7-3 3-5 6-9 5-5-1-9-5-7-10l11-19c1-3 3-5 6-6l1-11 9 8 5-7 3 8c16 4 22 24 18 53z"], "M38 33l-1 2M25 50v1"],
  q: [["M31 74L18 33l17 19-2-28 12 26 5-30 5 30 12-26-2 28 17-19-13 41z", ball(17, 30, 4.5), ball(33, 21, 4.5), ball(50, 17, 4.5), ball(67, 21, 4.5), ball(83, 30, 4.5)], "M32 65h36"],
  k: [["M47 8h6v6h6v6h-6v9h-6v-9h-6v-6h6z", "M50 50c-12-12-10-22 0-22s12 10 0 22z", "M32 74l-2-11c-14-9-15-25-1-27 9-1 16 5 21 13 5-8 12-14 21-13 14 2 13 18-1 27l-2 11z"], "M50 51v12M33 63h34"],
};

export default function board(root, { act, el, grid, svg }) {
  let position;
  let selected = null;
  const turned = (index) => (position.seat === 1 ? 7 - index : index);
  const squareAt = (x, y) => FILES[turned(x)] + (8 - turned(y));
  const movesBetween = (from, to) => position.legal.filter((move) => move.startsWith(from + to));
  const cells = grid({ label: "Board", columns: 8, rows: 8, onPick: pick });
  const promotion = el("div.promotion", { role: "group", "aria-label": "Promote to", hidden: true });
  root.append(cells.element, promotion);
  allowDragging(cells, {
    canLift: (x, y) => movesBetween(squareAt(x, y), "").length > 0,
    onLift: (x, y) => select(squareAt(x, y)),
    onDrop: pick,
  });

  function picture(letter) {
    const [shapes, lines] = PIECES[letter.toLowerCase()];
    const paths = [...shapes, FOOT].map((d) => svg("path", { d }));
    return svg("svg", { viewBox: "0 0 100 100", class: colourOf(letter) }, paths, svg("path", { d: lines, class: "lines" }));
  }

  function select(square) {
    selected = square;
    promotion.hidden = true;
    paint();
  }

  function pick(x, y) {
    const square = squareAt(x, y);
    const moves = selected ? movesBetween(selected, square) : [];
    select(square !== selected && movesBetween(square, "").length ? square : null);
    if (moves.length === 1) act({ type: "move", move: moves[0] });
    else if (moves.length) offerPromotion(moves[0].slice(0, 4), cells.cell(x, y));
  }

  function offerPromotion(move, cell) {
    const close = () => {
      promotion.hidden = true;
      cell.focus();
    };
    const option = (letter) => {
      const onclick = () => {
        close();
        act({ type: "move", move: move + letter });
      };
      return el("button", { type: "button", "aria-label": NAMES[letter], onclick }, picture(position.seat ? letter : letter.toUpperCase()));
    };
    promotion.replaceChildren(...[..."qrbn"].map(option));
    promotion.onkeydown = (event) => event.key === "Escape" && close();
    promotion.hidden = false;
    promotion.firstChild.focus();
  }

  function paint() {
    const { view, last } = position;
    const checkedKing = /[+#]$/.test(last?.san) && (view.fen.includes(" w ") ? "K" : "k");
    cells.paint((x, y) => {
      const [square, letter] = [squareAt(x, y), view.board[turned(y)][turned(x)]];
      const isTarget = selected !== null && movesBetween(selected, square).length > 0;
      return {
        label: `${square}, ${letter === "." ? "empty" : `${colourOf(letter)} ${NAMES[letter.toLowerCase()]}`}`,
        classes: [
          (x + y) % 2 ? "dark" : "light",
          square === selected && "selected",
          isTarget && (letter === "." ? "target" : "capture"),
          [last?.move.slice(0, 2), last?.move.slice(2, 4)].includes(square) && "last",
          letter === checkedKing && "check",
        ],
        content: letter !== "." && picture(letter),
        isActive: isTarget || movesBetween(square, "").length > 0,
        file: square[0],
        rank: square[1],
      };
    });
  }

  return {
    show(latest) {
      position = latest;
      if (position.legal.length) paint();
      else select(null);
    },
  };
}

function colourOf(letter) {
  return letter < "a" ? "white" : "black";
}

function allowDragging({ element }, { canLift, onLift, onDrop }) {
  element.addEventListener("pointerdown", (down) => {
    const from = down.target.closest(".cell");
    if (!from || down.button !== 0 || !canLift(from.x, from.y)) return;
    const piece = from.firstChild;
    const ended = new AbortController();
    const on = (name, listener) => addEventListener(name, listener, { signal: ended.signal });
    let isLifted = false;
    on("pointermove", ({ clientX, clientY }) => {
      const [right, below] = [clientX - down.clientX, clientY - down.clientY];
      if (!isLifted && Math.hypot(right, below) < DRAG_PIXELS) return;
      if (!isLifted) onLift(from.x, from.y);
      isLifted = true;
      piece.style.cssText = `translate: ${right}px ${below}px; z-index: 2`;
    });
    const end = ({ type, clientX, clientY }) => {
      ended.abort();
      piece.style.cssText = "";
      const to = document.elementFromPoint(clientX, clientY)?.closest(".cell");
      if (isLifted && type === "pointerup" && to && to !== from) onDrop(to.x, to.y);
    };
    on("pointerup", end);
    on("pointercancel", end);
  });
}
