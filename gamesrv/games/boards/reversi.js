const FILES = "abcdefgh";
const COLOURS = { X: "black", O: "white", ".": "empty" };

export default function board(root, { act, el, grid }) {
  const square = (x, y) => FILES[x] + (y + 1);
  const cells = grid({ label: "Board", columns: 8, rows: 8, onPick: (x, y) => act({ type: "move", move: square(x, y) }) });
  const score = el("p.score");
  root.append(cells.element, score);
  return {
    show({ view, legal, last }) {
      const count = (mark) => view.board.join("").split(mark).length - 1;
      score.textContent = `Black ${count("X")} · White ${count("O")}`;
      cells.paint((x, y) => {
        const [name, colour] = [square(x, y), COLOURS[view.board[y][x]]];
        return {
          label: `${name}, ${colour}`,
          classes: [colour, last?.move === name && "last"],
          content: el("span.disc"),
          isActive: legal.includes(name),
          file: FILES[x],
          rank: y + 1,
        };
      });
    },
  };
}
