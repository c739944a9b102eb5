// Where an exported game's pages find a file: inside the page itself, if the game is one file, or else beside it.

export function address(path) {
  return document.getElementById(`file:${path}`)?.textContent ?? path;
}
