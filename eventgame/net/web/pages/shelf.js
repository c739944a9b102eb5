// What this browser remembers: the player's name, the mute, and each seat with its token and its unanswered moves.
// Each seat has its own keys, so that two tabs never write over each other.

const SEAT = "eventgame.seat.";
const MOVES = "eventgame.moves.";
const NAME = "eventgame.name";
const MUTED = "eventgame.muted";
// Where storage is refused or full, a seat still lasts as long as the tab.
const unsaved = new Map();

function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Where storage is refused, it holds nothing.
  }
}

function keys() {
  try {
    return new Set([...Object.keys(localStorage), ...unsaved.keys()]);
  } catch {
    return unsaved.keys();
  }
}

export function playerName() {
  const name = read(NAME);
  return typeof name === "string" ? name : "";
}

export function rememberName(name) {
  write(NAME, name);
}

export function isMuted() {
  return read(MUTED) === true;
}

export function rememberMuted(muted) {
  write(MUTED, muted);
}

export function findSeat(id) {
  const seat = read(SEAT + id);
  return typeof seat?.token === "string" && Number.isInteger(seat.seq) ? seat : null;
}

/** Most recently played first. */
export function allSeats() {
  const ids = [...keys()].filter((key) => key.startsWith(SEAT)).map((key) => key.slice(SEAT.length));
  return ids
    .map(findSeat)
    .filter(Boolean)
    .sort((a, b) => b.at - a.at);
}

export function isKept(seat) {
  return !unsaved.has(SEAT + seat.id);
}

export function seatId({ match, player }) {
  return `${match}-${player ?? "watcher"}`;
}

/** Keep a welcome's seat, unless it is kept already. `more` may have `options`, `matchKey` and a contest's `code`. */
export function addSeat(welcome, more = {}) {
  const { match, player, token, game, title, seq, text, view, language, labels } = welcome;
  const id = seatId(welcome);
  const kept = findSeat(id);
  if (kept?.token === token) return kept;
  const name = welcome.players?.find((each) => each.player === player)?.name ?? null;
  const seat = { id, match, token, game, title, name, language, labels, seq, at: Date.now(), ...more };
  // The opening is told only once, so it is kept here for its place in the transcript.
  updateSeat(seat, { since: seq, opening: text, openingView: view });
  return seat;
}

export function updateSeat(seat, changes) {
  write(SEAT + seat.id, Object.assign(seat, changes));
}

export function forgetSeat(seat) {
  remove(SEAT + seat.id);
  remove(MOVES + seat.id);
}

export function keptMoves(seat) {
  const moves = read(MOVES + seat.id);
  return Array.isArray(moves) ? moves.filter((move) => move?.body && Number.isInteger(move.id)) : [];
}

export function keepMoves(seat, moves) {
  if (moves.length) write(MOVES + seat.id, moves);
  else remove(MOVES + seat.id);
}
