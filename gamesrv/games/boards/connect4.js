const COLOURS = { X: "red", O: "yellow", ".": "empty" };

export default function board(root, { act, el, grid }) {
  let position;
  let pointed = null;
  const onPoint = (cell) => {
    pointed = cell?.[0];
    paint();
  };
  const cells = grid({ label: "Board", columns: 7, rows: 6, onPick: (move) => act({ type: "move", move }), onPoint });
  root.append(cells.element);

  function paint() {
    if (!position) return;
    const { view, legal, last, seat } = position;
    cells.paint((x, y) => {
      const colour = COLOURS[view.board[y][x]];
      const landing = view.board.findLastIndex((row) => row[x] === ".");
      const isNext = y === landing && legal.includes(x);
      return {
        label: `Column ${x + 1}, row ${6 - y}, ${colour}`,
        classes: [colour, isNext && "legal", isNext && x === pointed && `for-${COLOURS["XO"[seat]]}`, x === last?.move && y === landing + 1 && "last"],
        content: el("span.disc"),
        isActive: legal.includes(x),
        file: x + 1,
      };
    });
  }
  return {
    show(latest) {
      position = latest;
      paint();
    },
  };
}
