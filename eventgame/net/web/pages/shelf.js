// What this browser remembers: the player's name, the mute, and each seat with its token. One key a seat, so that
// two tabs never write over each other.

const SEAT = "eventgame.seat.";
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

/** Keep the seat that a `start` or `join` has just given. */
export function addSeat(welcome, options) {
  const { match, player, token, game, title, seq, text, language, labels } = welcome;
  const id = `${match}-${player ?? "watcher"}`;
  const name = welcome.players?.find((each) => each.player === player)?.name ?? null;
  // The opening is told only once, so it is kept here for the top of the transcript.
  const seat = { id, match, token, game, options, title, name, language, labels, since: seq, seq, opening: text };
  updateSeat(seat, {});
  return seat;
}

export function updateSeat(seat, changes) {
  write(SEAT + seat.id, Object.assign(seat, changes, { at: Date.now() }));
}

export function forgetSeat(seat) {
  remove(SEAT + seat.id);
}
