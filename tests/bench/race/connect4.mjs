// The rules, for the peers' servers and for the driver. A board is 42 numbers, column by column.

export const COLUMNS = 7;
const ROWS = 6;
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

export const emptyBoard = () => Array(COLUMNS * ROWS).fill(0);

/** Returns "illegal", "won" or "played". */
export function play(board, column, seat) {
  if (!Number.isInteger(column) || column < 0 || column >= COLUMNS || board[column * ROWS + ROWS - 1]) return "illegal";
  let row = 0;
  while (board[column * ROWS + row]) row++;
  const mark = (board[column * ROWS + row] = seat + 1);
  const isOwn = (x, y) => x >= 0 && x < COLUMNS && y >= 0 && y < ROWS && board[x * ROWS + y] === mark;
  for (const [dx, dy] of DIRECTIONS) {
    let [ahead, behind] = [1, 1];
    while (isOwn(column + ahead * dx, row + ahead * dy)) ahead++;
    while (isOwn(column - behind * dx, row - behind * dy)) behind++;
    if (ahead + behind > 4) return "won";
  }
  return "played";
}

/** The columns of random games, each to its end. The same seed gives the same games. */
export function* randomGames(seed) {
  for (;;) {
    const [board, moves] = [emptyBoard(), []];
    for (let result; result !== "won" && moves.length < board.length; ) {
      seed = (seed * 48271) % 2147483647;
      result = play(board, seed % COLUMNS, moves.length % 2);
      if (result !== "illegal") moves.push(seed % COLUMNS);
    }
    yield moves;
  }
}
