// Where an exported game's pages find a file: inside the page itself, if the game is one file, or else beside it.

/** By path, the address of each picture that a save holds and this export lacks. */
export const picturesOfSaves = new Map();

export function address(path) {
  return picturesOfSaves.get(path) ?? document.getElementById(`file:${path}`)?.textContent ?? path;
}
