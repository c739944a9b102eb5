// The part of the floor plan that never changes: floors, walls, furniture and the rooms' names.

import { address } from "../addresses.js";
import { fill, h, svg } from "../dom.js";
import { onceLoadable } from "../pictures.js";

const UNIT = 100; // a square's side, in the drawing
const FLOORS = [
  "#ecd9b0", "#c9dcc0", "#e9c7bd", "#c2d6e3", "#dccbe2", "#f0e6c8",
  "#b9dad3", "#e6c59f", "#d5d7a6", "#cdcde6", "#e8cad6", "#d6d2c8",
];
// The drawings in furniture/, and other words that a written case may have for them.
const DRAWN = [
  "chair", "rug", "sofa", "bed", "bench", "table", "shelf", "piano", "stove",
  "plant", "desk", "clock", "barrel", "wardrobe", "statue", "trunk", "crate", "lamp",
];
const ALIKE = new Map(
  Object.entries({
    armchair: "chair",
    carpet: "rug",
    couch: "sofa",
    bookcase: "shelf",
    bookshelf: "shelf",
    oven: "stove",
    shrub: "plant",
    cupboard: "wardrobe",
    box: "crate",
    chest: "trunk",
  }),
);

/** An object's picture, as part of a drawing. Without one, and while it does not load, it is a plaque with its name. */
export function furniture(object, board) {
  const path = object.picture ? `pictures/${object.picture}` : drawingOf(object, board);
  if (!path) return plaque(object);
  const href = address(path);
  const onerror = () => {
    fill(group, plaque(object));
    onceLoadable(href, () => group.isConnected, () => fill(group, image()));
  };
  // As an image, a picture from a theme can run no script, and cannot reach the page's styles.
  const image = () => svg("image", { href, width: UNIT, height: UNIT, onerror });
  const group = svg("g", {}, image());
  return group;
}

function drawingOf(object, board) {
  const standsFor = (id) => (DRAWN.includes(id) ? id : ALIKE.get(id));
  const symbol = standsFor(object.id);
  const isShared = board.objects.some((other) => other !== object && standsFor(other.id) === symbol);
  return symbol === object.id || (symbol && !isShared) ? `mystery/furniture/${symbol}.svg` : null;
}

function plaque(object) {
  const lines = object.name.length > 9 ? inThreeLines(object.name) : [object.name];
  const height = 24 + 24 * lines.length;
  const text = (line, number) => {
    const squeeze = line.length > 5 ? { textLength: 74, lengthAdjust: "spacingAndGlyphs" } : {};
    return svg("text", { x: 50, y: 82 - height / 2 + 24 * number, ...squeeze }, line);
  };
  return svg(
    "g",
    { class: object.blocks ? "plaque blocks" : "plaque" },
    svg("rect", { x: 8, y: 50 - height / 2, width: 84, height, rx: object.blocks ? 4 : 22 }),
    lines.map(text),
  );
}

function inThreeLines(name) {
  const [first, ...rest] = name.split(" ");
  const last = rest.pop();
  return [first, rest.join(" "), last].filter(Boolean);
}

function corner({ row, column }) {
  return [(column - 1) * UNIT, (row - 1) * UNIT];
}

function outline(squares) {
  return squares.map((square) => `M${corner(square)}h${UNIT}v${UNIT}h-${UNIT}z`).join("");
}

function walls(square) {
  const [x, y] = corner(square);
  const edges = {
    north: `M${x} ${y}h${UNIT}`,
    south: `M${x} ${y + UNIT}h${UNIT}`,
    west: `M${x} ${y}v${UNIT}`,
    east: `M${x + UNIT} ${y}v${UNIT}`,
  };
  return square.walls.map((side) => edges[side]).join("");
}

function patterns() {
  const pattern = (id, size, d, more = {}) => {
    const frame = { id, width: size, height: size, patternUnits: "userSpaceOnUse", ...more };
    return svg("pattern", frame, svg("path", { d, class: id }));
  };
  return svg(
    "defs",
    {},
    pattern("floor-0", 100, "M0 25h100M0 50h100M0 75h100M35 0v25M70 25v25M20 50v25M60 75v25"),
    pattern("floor-1", 50, "M25 0l25 25-25 25L0 25z"),
    pattern("floor-2", 100, "M25 0v100M50 0v100M75 0v100M0 35h25M25 70h25M50 20h25M75 60h25"),
    pattern("hatch", 12, "M6 0v12", { patternTransform: "rotate(45)" }),
  );
}

function drawing(board, ...children) {
  const side = board.size * UNIT;
  return svg("svg", { viewBox: `0 0 ${side} ${side}`, "aria-hidden": true }, children);
}

/** A room's own picture, on each of its squares. It is faint, so that it is not taken for furniture. */
function tiled(room, board) {
  const tile = { href: address(`pictures/${room.picture}`), width: UNIT, height: UNIT };
  const tiles = board.squares
    .filter((square) => square.room === room.id)
    .map(corner)
    .map(([x, y]) => svg("image", { ...tile, x, y, preserveAspectRatio: "xMidYMid slice" }));
  return svg("g", { opacity: 0.25 }, tiles);
}

export function drawFloors(board) {
  const floors = board.rooms.map((room, number) => {
    const d = outline(board.squares.filter((square) => square.room === room.id));
    return [
      svg("path", { d, fill: FLOORS[number % FLOORS.length] }),
      room.picture ? tiled(room, board) : svg("path", { d, fill: `url(#floor-${number % 3})` }),
    ];
  });
  const pieces = board.objects.map((object) => {
    const squares = board.squares.filter((square) => square.object === object.id);
    return squares.map((square) => svg("g", { transform: `translate(${corner(square)})` }, furniture(object, board)));
  });
  const blocked = outline(board.squares.filter((square) => square.blocked));
  const shading = [svg("path", { d: blocked, class: "blocked" }), svg("path", { d: blocked, fill: "url(#hatch)" })];
  return drawing(
    board,
    patterns(),
    floors,
    shading,
    svg("path", { d: outline(board.squares), class: "lines" }),
    pieces,
  );
}

export function drawWalls(board) {
  return drawing(board, svg("path", { d: board.squares.map(walls).join(""), class: "walls" }));
}

/** The unbroken stretches of a room's south wall, or of its west wall. */
function stretches(squares, side) {
  const [along, across] = side === "south" ? ["column", "row"] : ["row", "column"];
  const runs = [];
  for (const square of squares.filter((each) => each.walls.includes(side))) {
    const run = runs.find((each) => each[0][across] === square[across] && each.at(-1)[along] === square[along] - 1);
    if (run) run.push(square);
    else runs.push([square]);
  }
  return runs.map((run) => ({ side, run }));
}

/** A room's name is a tab on its longest south wall, or on a west wall if it would fit on no south one. */
export function roomLabel(room, board) {
  const squares = board.squares.filter((square) => square.room === room.id);
  const worth = ({ side, run }) => run.length + (side === "south" && run.length > 1 ? board.size : 0);
  const [{ side, run }] = [...stretches(squares, "south"), ...stretches(squares, "west")].sort(
    (a, b) => worth(b) - worth(a),
  );
  const place = { "--row": run[0].row, "--column": run[0].column, "--span": run.length };
  return h(`div.room-name.${side}`, place, h("span", {}, room.name));
}
