// The logs of this browser's matches, in IndexedDB: one row for each frame, which is never written over.
//
// A log that is open is also held in memory. So where storage is blocked or full the game plays on, and what is
// missing is stored with the next move that can be.

const DATABASE = "eventgame";
const FRAMES = "frames";

const open = new Map(); // by match: its `frames`, and how many of them are `stored`
let opening = null;

/** Another tab has stored a record of the same number. */
export class Conflict extends Error {}

function database() {
  return (opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FRAMES);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => resolve(request.result);
  }));
}

/** Resolves, once the transaction is over, to the result of the request that `work` returns. */
async function transact(mode, work) {
  try {
    const transaction = (await database()).transaction(FRAMES, mode, { durability: "strict" });
    const request = work(transaction.objectStore(FRAMES));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    opening = null; // a browser may close the connection, as Safari does for a page in the background
    throw error;
  }
}

/** The keys are `[game, match, seq]`. */
function keysFrom(...start) {
  return IDBKeyRange.bound(start, [...start, []]);
}

export function isStored(match) {
  const log = open.get(match);
  return !log || log.stored === log.frames.length;
}

function storedFrames(game, match) {
  return transact("readonly", (store) => store.getAll(keysFrom(game, match))).catch(() => null);
}

/** A match's log as a file. It changes nothing, so it is safe in a tab that has lost the seat. */
export async function logOf(game, match) {
  const frames = (isStored(match) && (await storedFrames(game, match))) || [];
  return new Blob(frames.length ? frames : open.get(match)?.frames);
}

/** Open a match's log. If the store has more than this tab last saw there, another tab has played, and they stand. */
export async function readLog(game, match) {
  const frames = await storedFrames(game, match);
  const log = open.get(match);
  if (!log || frames?.length > log.stored) open.set(match, { frames: frames ?? [], stored: frames?.length ?? 0 });
  else if (frames) log.stored = frames.length;
  return open.get(match).frames;
}

/** Add frames to a log that is new or has been read. Rejects only with a `Conflict`, and has then dropped them. */
export async function append(game, match, frames) {
  if (!open.has(match)) open.set(match, { frames: [], stored: 0 });
  const log = open.get(match);
  log.frames.push(...frames);
  try {
    // If the site's data has been cleared during play, the whole log is stored again.
    if (!(await transact("readonly", (store) => store.getKey([game, match, 0])))) log.stored = 0;
    await transact("readwrite", (store) => {
      for (let seq = log.stored; seq < log.frames.length; seq++) store.add(log.frames[seq], [game, match, seq]);
    });
    log.stored = log.frames.length;
  } catch (error) {
    if (error?.name !== "ConstraintError") return;
    open.delete(match);
    throw new Conflict();
  }
}

/** The number of the last record of each match of a game. */
export async function storedMatches(game) {
  const keys = await transact("readonly", (store) => store.getAllKeys(keysFrom(game))).catch(() => []);
  return new Map(keys.map(([, match, seq]) => [match, seq]));
}

export async function deleteLog(game, match) {
  open.delete(match);
  await transact("readwrite", (store) => store.delete(keysFrom(game, match))).catch(() => {});
}
