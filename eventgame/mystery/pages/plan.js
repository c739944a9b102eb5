// The floor plan as a grid to work on: its marks, its lights, and what a finger or a key does there.

import { fill, h, series } from "../dom.js";
import { entry } from "./cast.js";
import { drawFloors, drawWalls, roomLabel } from "./house.js";
import { note, reservation } from "./notes.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LINE_KEYS = { "-": "row", "|": "column" };
// As many people as a hint ever keeps a line for.
const MOST_OWNERS = 3;

export class Plan {
  #board;
  #cast;
  #hands;
  #cells = new Map(); // by square id
  #labels;
  #slots; // how many people's notes go side by side in a square
  #stroke = null; // the squares that a pointer has passed over, in order
  #reached = null; // the square that it is on

  /** `hands` has `canPaint()`, `mark(squares)` and `key(event, square)`. */
  constructor(board, cast, hands) {
    this.#board = board;
    this.#cast = cast;
    this.#hands = hands;
    this.#slots = board.size > 9 ? 4 : 3;
    this.#labels = new Map(board.rooms.map((room) => [room.id, roomLabel(room, board)]));
    const lines = Array.from({ length: board.size }, (_, index) => index + 1);
    const rows = lines.map((row) => {
      const squares = board.squares.filter((square) => square.row === row);
      return h(
        "div",
        { role: "row" },
        squares.map((square) => this.#cell(square)),
      );
    });
    const grid = h("div.grid", { role: "grid", "aria-label": "Floor plan", "aria-describedby": "plan-keys" }, rows);
    this.#listen(grid);
    const ruler = (axis) =>
      h(
        `div.ruler.${axis}s`,
        { "aria-hidden": true },
        lines.map((line) => h("span", { onclick: () => this.#markLine(axis, line) }, `${axis[0]}${line}`)),
      );
    const names = h("div.room-names", { "aria-hidden": true }, [...this.#labels.values()]);
    this.element = h(
      "div.plan",
      { "--slots": this.#slots },
      h("span.north", { "aria-hidden": true }, "N"),
      ruler("column"),
      ruler("row"),
      h("div.house", {}, drawFloors(board), grid, drawWalls(board), names),
    );
  }

  /** `light` is what lights.js gives. */
  draw(marks, light, chosen) {
    const named = light.claims.filter((claim) => !claim.negated && claim.squares.length);
    this.element.classList.toggle("shaded", named.length > 0);
    for (const [id, label] of this.#labels) label.classList.toggle("named", light.rooms.includes(id));
    for (const square of this.#board.squares) {
      const cell = this.#cells.get(square.id);
      const times = named.filter((claim) => claim.squares.includes(square.id)).length;
      const lights = {
        lit: times > 0,
        partly: times > 0 && times < named.length,
        denied: light.claims.some((claim) => claim.negated && claim.squares.includes(square.id)),
        named: light.objects.includes(square.object),
        hinted: light.hinted.includes(square.id),
        kept: light.kept.includes(square.id),
        lost: light.lost.includes(square.id),
        cued: light.cued.includes(square.id),
        pending: marks.pending.some((mark) => mark.square === square.id),
      };
      for (const [name, isOn] of Object.entries(lights)) cell.classList.toggle(name, isOn);
      const { drawn, told } = this.#marks(square.id, marks, light, chosen);
      fill(cell, drawn);
      const byHint = lights.kept ? "kept by the hint" : lights.lost && "lost by the hint";
      const notes = [
        lights.lit && "lit",
        lights.denied && "denied",
        byHint || (lights.hinted && "in the hint"),
        lights.cued && "in a blue ring",
      ];
      const waiting = lights.pending && "waiting for the server";
      cell.ariaLabel = [this.#describe(square), ...told, waiting, ...notes].filter(Boolean).join(", ");
    }
  }

  #cell(square) {
    const object = this.#board.objects.find((each) => each.id === square.object);
    const properties = { role: "gridcell", tabindex: this.#cells.size ? -1 : 0, title: object?.name };
    const cell = h(square.blocked ? "div.cell.blocked" : "div.cell", { ...properties, "data-square": square.id });
    this.#cells.set(square.id, cell);
    return cell;
  }

  #describe(square) {
    const nameOf = (list, id) => list.find((each) => each.id === id)?.name;
    return [
      `Row ${square.row}, column ${square.column}`,
      nameOf(this.#board.rooms, square.room),
      nameOf(this.#board.objects, square.object),
      square.blocked && "blocked",
      square.walls.length > 0 && `wall to the ${series(square.walls)}`,
    ]
      .filter(Boolean)
      .join(", ");
  }

  /** One square's marks, for the eye and for a screen reader. */
  #marks(square, marks, light, chosen) {
    const { people } = this.#cast;
    const standing = people.find(({ id }) => entry(marks.placed, id) === square);
    if (standing) {
      const token = this.#cast.token(standing.id);
      const isClashing = marks.conflicts.includes(standing.id);
      token.classList.toggle("clashing", isClashing);
      token.classList.toggle("named", light.people.includes(standing.id));
      return { drawn: token, told: [`${standing.name} is here`, isClashing && "in line with another"] };
    }
    if (marks.crossed.includes(square)) return { drawn: h("span.cross"), told: ["crossed out"] };
    if (marks.empty.includes(square)) return { drawn: h("span.cross.implied"), told: ["left to nobody"] };

    const having = (map) => people.filter(({ id }) => entry(map, id)?.includes(square));
    const possible = having(marks.left);
    const [pencilled, ruledOut] = [having(marks.pencilled), having(marks.ruled_out)];
    const spared = people.filter((person) => !ruledOut.includes(person));
    const isReserved = spared.length <= MOST_OWNERS && spared.length < ruledOut.length;
    const owners = isReserved ? spared.filter((person) => possible.includes(person)) : [];
    const letter = (sort) => (person) => {
      const isFresh = marks.fresh.some((mark) => mark.square === square && mark.person === person.id);
      return note(sort, person, { slots: this.#slots, isChosen: person.id === chosen, isFresh });
    };
    const list = (words, some) => some.length > 0 && `${words} ${series(some.map((person) => person.name))}`;
    return {
      drawn: [
        isReserved && reservation(owners),
        owners.filter((person) => !pencilled.includes(person)).map(letter("owner")),
        pencilled.map((person) => letter(possible.includes(person) ? "pencilled" : "stale")(person)),
        !isReserved && ruledOut.map(letter("ruled-out")),
      ],
      told: [list("pencilled for", pencilled), isReserved ? list("only", spared) : list("not", ruledOut)],
    };
  }

  #listen(grid) {
    const squareAt = (event) =>
      document.elementFromPoint(event.clientX, event.clientY)?.closest(".cell")?.dataset.square;
    let hasPainted = false;
    grid.addEventListener("pointerdown", (event) => {
      hasPainted = false;
      if (!event.isPrimary || event.button !== 0 || !this.#hands.canPaint()) return;
      this.#stroke = new Set();
      this.#reached = null;
      this.#extend(squareAt(event));
    });
    grid.addEventListener("pointermove", (event) => {
      if (!this.#stroke || !event.isPrimary) return;
      this.#extend(squareAt(event));
      // Not sooner, or a plain click would go to the grid and not to its square.
      if (this.#stroke.size > 1 || !squareAt(event)) grid.setPointerCapture(event.pointerId);
      if (!event.buttons) this.#endStroke();
    });
    grid.addEventListener("pointerup", () => {
      const squares = this.#endStroke();
      hasPainted = squares.length > 1;
      if (hasPainted) this.#hands.mark(squares);
    });
    grid.addEventListener("pointercancel", () => this.#endStroke());
    // A single square goes by its click, which is all that a screen reader sends.
    grid.addEventListener("click", (event) => {
      const square = event.target.closest(".cell")?.dataset.square;
      if (square && !hasPainted) this.#hands.mark([square]);
      hasPainted = false;
    });
    grid.addEventListener("focusin", (event) => {
      for (const cell of this.#cells.values()) cell.tabIndex = cell === event.target ? 0 : -1;
    });
    grid.addEventListener("keydown", (event) => this.#key(event));
  }

  #extend(square) {
    if (!square) return;
    // A quick finger is not reported in every square of a line.
    const [from, to] = [this.#reached ?? square, square].map((id) => this.#square(id));
    this.#reached = square;
    const isBetween = (each, axis) => (each[axis] - from[axis]) * (each[axis] - to[axis]) <= 0;
    const isStraight = from.row === to.row || from.column === to.column;
    const isPassed = (each) => isStraight && each !== to && isBetween(each, "row") && isBetween(each, "column");
    for (const { id } of [...this.#board.squares.filter(isPassed), to]) {
      this.#stroke.add(id);
      this.#cells.get(id).classList.add("stroked");
    }
  }

  #square(id) {
    return this.#board.squares.find((square) => square.id === id);
  }

  #markLine(axis, line) {
    const squares = this.#board.squares.filter((square) => square[axis] === line && !square.blocked);
    if (this.#hands.canPaint()) this.#hands.mark(squares.map(({ id }) => id));
  }

  #endStroke() {
    const squares = [...(this.#stroke ?? [])];
    this.#stroke = null;
    for (const square of squares) this.#cells.get(square).classList.remove("stroked");
    return squares;
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { size, squares } = this.#board;
    const here = this.#square(event.target.dataset.square);
    const step = { ...STEPS, Home: [0, 1 - here.column], End: [0, size - here.column] }[event.key];
    if (step) {
      const next = squares.find(({ row, column }) => row === here.row + step[0] && column === here.column + step[1]);
      this.#cells.get(next?.id)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#hands.mark([here.id]);
    } else if (Object.hasOwn(LINE_KEYS, event.key)) {
      this.#markLine(LINE_KEYS[event.key], here[LINE_KEYS[event.key]]);
    } else if (!this.#hands.key(event, here.id)) {
      return;
    }
    event.preventDefault();
  }
}
