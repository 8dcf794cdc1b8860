const SIZE = 10;
const FILES = "abcdefghij";
const LENGTHS = [5, 4, 3, 3, 2];
const MARKS = { ".": "water", S: "ship", X: "hit", o: "miss" };

const isAt = (x, y) => (cell) => cell[0] === x && cell[1] === y;

export default function board(root, { act, el, grid, signal }) {
  let position;
  let pointed = null;
  const fleet = new Fleet();
  const isPlacing = () => position.view.phase === "placing" && position.isYourTurn;
  const changing = (change) => (...values) => {
    change(...values);
    if (position) paint();
  };
  const seaFor = (label, onPick, onPoint) => {
    const [heading, cells] = [el("h2"), grid({ label, columns: SIZE, rows: SIZE, onPick, onPoint })];
    return { heading, cells, element: el("section.sea", null, heading, cells.element) };
  };
  const near = seaFor("Near sea", changing((x, y) => fleet.placeOrLift(x, y)), changing((cell) => (pointed = cell)));
  const far = seaFor("Far sea", (x, y) => act({ type: "move", move: [x, y] }));

  const button = (label, onclick, className) => el("button", { type: "button", class: className, onclick }, label);
  const hint = el("p", { role: "status" });
  const rotate = changing(() => fleet.rotate());
  const done = button("Done", () => fleet.isComplete && act({ type: "place", ships: fleet.ships }), "primary");
  const tools = el("div.actions", null, button("Rotate", rotate), button("Random", changing(() => fleet.scatter())), button("Clear", changing(() => (fleet.ships = []))), done);
  const dock = el("div.panel.dock", null, hint, tools);
  root.append(far.element, near.element, dock);
  const isForRotating = ({ key, ctrlKey, metaKey, target }) => key.toLowerCase() === "r" && !ctrlKey && !metaKey && !target.closest("input");
  addEventListener("keydown", (event) => isForRotating(event) && rotate(), { signal });

  function paintSea({ heading, cells }, seat, decorate) {
    const { view, players, last } = position;
    const owner = players[seat];
    heading.textContent = seat === position.seat ? "Your fleet" : `${owner}'s fleet`;
    heading.append(el("span.muted", null, ` · ${LENGTHS.length - view.sunk[owner].length} afloat`));
    cells.paint((x, y) => {
      const { mark = MARKS[view.seas[owner][y][x]], preview, isActive } = decorate(x, y);
      const what = view.sunk[owner].some(isAt(x, y)) ? "sunk" : mark;
      const isLast = last?.type === "move" && last.player !== owner && isAt(x, y)(last.move);
      return { label: `${FILES[x]}${y + 1}, ${what}`, classes: [what, preview, isLast && "last"], content: el("span"), isActive, file: FILES[x], rank: y + 1 };
    });
  }

  function paint() {
    const seat = position.seat ?? 0;
    const next = isPlacing() && pointed && !fleet.shipAt(...pointed) && fleet.next(...pointed);
    const placing = (x, y) => ({
      mark: fleet.shipAt(x, y) ? "ship" : "water",
      preview: next && cellsOf(next).some(isAt(x, y)) && (fleet.fits(next) ? "fits" : "clashes"),
      isActive: true,
    });
    const hadFocus = dock.contains(document.activeElement);
    dock.hidden = !isPlacing();
    far.element.hidden = isPlacing();
    root.classList.toggle("placing", isPlacing());
    root.classList.toggle("seated", position.seat !== null);
    paintSea(near, seat, isPlacing() ? placing : () => ({}));
    paintSea(far, 1 - seat, (x, y) => ({ isActive: position.legal.some(isAt(x, y)) }));
    if (hadFocus && dock.hidden) far.cells.cell(0, 0).focus();
    done.ariaDisabled = String(!fleet.isComplete);
    hint.textContent = fleet.isComplete ? "Pick a ship to move it, or press Done." : `Place a ship of ${fleet.next(0, 0).length}, pointing ${fleet.direction}. R rotates it.`;
  }

  return {
    show(latest) {
      position = latest;
      paint();
    },
  };
}

function cellsOf({ x, y, length, direction }) {
  return Array.from({ length }, (_, step) => (direction === "right" ? [x + step, y] : [x, y + step]));
}

/** The ships that have been laid out, before they are sent. */
class Fleet {
  ships = [];
  direction = "right";

  get isComplete() {
    return this.ships.length === LENGTHS.length;
  }

  /** The longest ship that is still missing, at this cell or as near as keeps it on the board. */
  next(x, y, direction = this.direction) {
    const missing = [...LENGTHS];
    for (const ship of this.ships) missing.splice(missing.indexOf(ship.length), 1);
    const [length] = missing;
    const inside = (start) => Math.min(start, SIZE - length);
    return length && { x: direction === "right" ? inside(x) : x, y: direction === "down" ? inside(y) : y, length, direction };
  }

  shipAt(x, y) {
    return this.ships.find((ship) => cellsOf(ship).some(isAt(x, y)));
  }

  fits(ship) {
    return !cellsOf(ship).some((cell) => this.shipAt(...cell));
  }

  placeOrLift(x, y) {
    const [lifted, next] = [this.shipAt(x, y), this.next(x, y)];
    if (lifted) this.ships = this.ships.filter((ship) => ship !== lifted);
    else if (next && this.fits(next)) this.ships.push(next);
  }

  rotate() {
    this.direction = this.direction === "right" ? "down" : "right";
  }

  scatter() {
    const below = (limit) => crypto.getRandomValues(new Uint32Array(1))[0] % limit;
    this.ships = [];
    while (!this.isComplete) {
      const [x, y] = [below(SIZE), below(SIZE)];
      const ship = this.next(x, y, below(2) ? "right" : "down");
      if (ship.x === x && ship.y === y && this.fits(ship)) this.ships.push(ship);
    }
  }
}
