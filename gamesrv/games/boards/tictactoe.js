export default function board(root, { act, grid, svg }) {
  const cells = grid({ label: "Board", columns: 3, rows: 3, onPick: (x, y) => act({ type: "move", move: 3 * y + x }) });
  const shapes = { X: ["path", { d: "M28 28l44 44M72 28L28 72" }], O: ["circle", { cx: 50, cy: 50, r: 25 }] };
  root.append(cells.element);
  return {
    show({ view, legal, last }) {
      cells.paint((x, y) => {
        const [mark, move] = [view.board[y][x], 3 * y + x];
        return {
          label: `${move + 1}, ${mark === "." ? "empty" : mark}`,
          classes: [mark !== "." && mark, last?.move === move && "last"],
          content: mark !== "." && svg("svg", { viewBox: "0 0 100 100" }, svg(...shapes[mark])),
          isActive: legal.includes(move),
        };
      });
    },
  };
}
